import { type Socket as UdpSocket } from "node:dgram";
import type { Socket } from "node:net";
import type { Relay } from "./protocol.js";
import type { Names } from "./stack.js";
/** When the service does not listen the caller hangs up at once, as the engine's own proxy does: readiness reads that. */
export declare function relayConnection(socket: Socket, { host, port }: Relay, names: Names): Promise<void>;
/** Each sender gets a socket of its own toward the service, so that replies find their way back. */
export declare function relayDatagrams(listener: UdpSocket, { host, port }: Relay, names: Names): void;
