import { type Listener } from "../listeners.js";
export declare const HAS_IPV6: boolean;
/** Synchronous, so that nothing of ours opens or closes while it reads, and it stops where the listeners end. */
export declare function listenersNow(pid: number | "self", protocol: Listener["protocol"]): Listener[];
export interface Connection {
    localPort: number;
    host: string;
    port: number;
}
/** The sockets that have a peer and may still send or wait for a reply. A peer is given as the program named it. */
export declare function connectionsOf(pid: number, protocol: Listener["protocol"]): Connection[];
/** The TCP ports of its own that the network has dialled in the last seconds. None where the firewall cannot list them. */
export declare function dialledPorts(pid: number): number[];
/** Asks the kernel, since Node's list leaves out a bridge that has no container. */
export declare function isOwnAddress(address: string): boolean;
