import { type Inside } from "../containers/inside.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
export declare function isRedis(program: string): boolean;
/** A look inside, whose `program` is the Redis under a shell or supervisor if nothing else there listens. */
export declare function lookAtServer(engine: Engine, container: Container, signal: AbortSignal): Promise<Inside | undefined>;
/** Resolves to what the server's own client prints for these commands. */
type AskRedis = (...commands: string[]) => Promise<string>;
export declare function redisClient(engine: Engine, container: Container, { program, ports }: {
    program: string;
    ports: Iterable<number>;
}, signal: AbortSignal): AskRedis;
export {};
