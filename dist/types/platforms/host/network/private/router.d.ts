import type { Port, PortRoutes } from "../../../routes.js";
import type { Listener } from "../listeners.js";
import type { Address } from "../splice.js";
import { type Denial } from "./protocol.js";
/** Decides where a connection from the private network goes. */
export declare class Router {
    private readonly hostsFile;
    private readonly onDenied;
    private readonly routes;
    /** Service names, by the address that each was given. */
    private readonly services;
    /** `hostsFile` is the network's /etc/hosts. */
    constructor(hostsFile: string, onDenied: (port: Denial) => void);
    use(changed: Partial<PortRoutes>): void;
    /** What has to listen in the network, whatever the host has. A service's TCP ports come by the catch port. */
    listeners(): Listener[];
    denies({ protocol, port }: Port): boolean;
    /** Undefined when the connection is refused. */
    route(protocol: Port["protocol"], wanted: Address): Address | undefined;
}
