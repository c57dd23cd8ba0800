import type { Socket } from "node:net";
export type Opening = {
    kind: "http";
} | {
    kind: "tls";
    host: string;
} | {
    kind: "opaque";
};
/** What a client's first bytes say about where it is going. They stay in the socket, which is left paused. */
export declare function sniff(socket: Socket, patienceMs: number): Promise<Opening>;
