import type { Duplex } from "node:stream";
export declare function headOf(firstLine: string, headers: NodeJS.Dict<string | string[]>): string;
/** Reads an answer's status line and headers, and leaves what follows them on the connection. */
export declare function readHead(engine: Duplex): Promise<Buffer>;
/** Passes the engine's output on to its last byte. The client's input is piped already, and may end long before. */
export declare function splice(engine: Duplex, client: Duplex): void;
