import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
export declare function isRedis(program: string): boolean;
/** What the server's own client prints for these commands. `program` and `port` are the server's. */
export declare function askRedis(engine: Engine, { Id, Config }: Container, { program, port, signal }: {
    program: string;
    port: number;
    signal?: AbortSignal;
}, commands: string[]): Promise<string>;
