import type { SidecarNetwork, SidecarService } from "./protocol.js";
export interface Names {
    /** A host outside the stack, or a pinned one. */
    outside(host: string): Promise<string>;
    /** A container of the stack. */
    inside(host: string): Promise<string>;
    /** `<container>.<network>`, as the engine names an address of the stack. */
    reverse(address: string): Promise<string | undefined>;
}
/** A container that talks to the sidecar. */
export interface Client {
    address: string;
    service?: string;
    networks: string[];
}
/** Who is who inside the stack. */
export declare class StackMap {
    private readonly names;
    private readonly networks;
    private readonly services;
    constructor(stack: {
        networks: SidecarNetwork[];
        services: SidecarService[];
    }, names: Names);
    networkOf(address?: string): SidecarNetwork | undefined;
    identify(address?: string): Promise<Client>;
    knows(host: string): boolean;
    /**
     * The address of a host that the client could reach without the sidecar. Some programs send every request to the
     * proxy, whatever `no_proxy` says; the sidecar serves them without joining networks that the stack keeps apart.
     */
    peer(client: Client, host: string): Promise<string> | undefined;
    private byName;
    /** Strict, since the engine asks the outside world about a name that it does not know: it must carry no data. */
    private byContainer;
}
