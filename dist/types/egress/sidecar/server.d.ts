import { type Socket as UdpSocket } from "node:dgram";
import { type Server } from "node:net";
import type { SidecarConfig, TrafficEvent } from "./protocol.js";
import type { Names } from "./stack.js";
type Listener = Server | UdpSocket;
/** Resolves once everything listens. The proxy and the resolver face only the stack, and relays only the host. */
export declare function openSidecar(config: SidecarConfig, names: Names, report: (traffic: TrafficEvent) => void): Promise<Listener[]>;
export {};
