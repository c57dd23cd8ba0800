import type { Socket } from "node:net";
import type { DeniedPort, PortRoutes } from "../../../routes.js";
import type { Listener } from "../listeners.js";
import type { Address } from "../splice.js";
/** Where the namespace's firewall sends what is addressed to another machine. RFC 4727 keeps it for experiments. */
export declare const CATCH_PORT = 1021;
/** Service names get addresses that start with this. They are reserved, so no real host has one. */
export declare const SERVICE_NETWORK = "240.77";
/** The firewall's list of the ports that were lately dialled on the network's own addresses. */
export declare const DIALLED_TABLE = "testenv";
/** From a process of the run to the relay. Each is answered in turn, once both sides' listeners are mirrored. */
export interface RelayRequest {
    routes: Partial<PortRoutes>;
}
export type RelayMessage = {
    type: "done";
    agent: AgentHello;
} | {
    type: "denied";
    port: Denial;
};
/** `host` is given when it is a live container's own address. */
export type Denial = DeniedPort & {
    host?: string;
};
export interface AgentHello {
    pid: number;
    /** It is in a container, which no command can join, so it starts them itself. */
    spawns: boolean;
}
export interface Binding extends Listener {
    ipv6Only: boolean;
}
/** From the relay to the agent. `connect` and `serve` come with a socket of the host; `open` is answered with one. */
export type AgentRequest = {
    type: "open";
    binding: Binding;
} | {
    type: "connect";
    to: Address;
} | {
    type: "serve";
    key: string;
    to: Address;
} | {
    type: "drop";
    key: string;
};
/**
 * Makes a connection this process's IPC channel, which is how Node passes sockets. It has a public call only for a
 * parent and its child, and an agent in a container is no child of ours.
 */
export declare function useAsChannel(socket: Socket): void;
