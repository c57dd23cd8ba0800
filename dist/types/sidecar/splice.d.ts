import { type Socket } from "node:net";
import type { Duplex } from "node:stream";
export declare function dial({ address, port }: {
    address: string;
    port: number;
}): Promise<Socket>;
/** Joins two connections. Either side may finish sending and go on reading. */
export declare function splice(one: Duplex, other: Duplex): void;
