import type { RunContext } from "../context.js";
export interface Port {
    port: number;
    protocol: "tcp" | "udp";
}
/** A port that the stack's files name, and where this process reaches it in the copy. */
export interface Forward extends Port {
    service: string;
    containerPort: number;
    to: {
        host: string;
        port: number;
    };
}
export interface DeniedPort extends Port {
    /** Such as `container shop-db`. */
    holder: string;
    /** It is open, though nothing listens on it. */
    isUnlisted?: boolean;
}
/** Where a command's connections to this host have to go. */
export interface PortRoutes {
    /** `localhost:port` leads to the copy. Empty until the stack is launched. */
    forwards: Forward[];
    /** The live stack's ports. One that is among `forwards` too leads to the copy. */
    denied: DeniedPort[];
    /** The names of the live containers, by their own addresses. Only a private network can deny those. */
    deniedHosts: Record<string, string>;
    /** `service:port`, with the container's own port, leads to the copy. */
    services: Forward[];
}
export declare function portRoutes(context: RunContext): Promise<PortRoutes>;
/** The part of the routes that the run record alone tells. */
export declare function copyRoutes(context: RunContext): Pick<PortRoutes, "forwards" | "services">;
export declare function liveRoutes(context: RunContext): Promise<Pick<PortRoutes, "denied" | "deniedHosts">>;
