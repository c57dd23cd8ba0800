import { type RemoteInfo, type Socket as UdpSocket } from "node:dgram";
import { type Socket } from "node:net";
export interface Address {
    host: string;
    port: number;
}
export declare function dial({ host, port }: Address): Promise<Socket>;
/** Joins two connections. Either side may finish sending and go on reading, and a reset is passed on as one. */
export declare function splice(one: Socket, other: Socket): void;
/**
 * Carries an accepted connection to `target`, and resets it when nothing answers there.
 * Faster than `dial` and `splice` for large replies, which it reads into one buffer that it uses again.
 * Returns the connection to `target`.
 */
export declare function relayConnection(client: Socket, target: Address): Socket;
export declare function reset(socket: Socket): void;
/** Each sender gets a socket of its own toward `target`, so that replies find their way back. */
export declare function relayDatagrams(listener: UdpSocket, target: (sender: RemoteInfo) => Address | Promise<Address>): void;
