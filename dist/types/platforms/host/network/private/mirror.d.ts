import { type Socket as UdpSocket } from "node:dgram";
import { type Server } from "node:net";
import type { Listener } from "../listeners.js";
import type { Binding } from "./protocol.js";
export type Close = () => unknown;
export declare function keyOf({ protocol, address, port }: Listener): string;
/** Keeps a socket open on one side for each listener on the other. */
export declare class Mirror {
    private readonly open;
    private readonly held;
    /** When each address was last found taken. */
    private readonly taken;
    constructor(open: (binding: Binding) => Promise<Close>);
    /** Whether the socket is one of ours, which must not be mirrored back. */
    holds(listener: Listener): boolean;
    update(listeners: Listener[], { retry }?: {
        retry?: boolean | undefined;
    }): Promise<void>;
}
export declare function bind({ protocol, address, port, ipv6Only }: Binding): Promise<Server | UdpSocket>;
/** Where a listener is dialled from its own side. */
export declare function dialAddress({ address }: Listener): string;
