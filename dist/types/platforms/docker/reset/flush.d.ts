import { type Inside } from "../containers/inside.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/**
 * Has a server write what it holds to disk, where we know how. Redis would otherwise lose all of it, and PostgreSQL's
 * recovery would make each sequence skip. Resolves to whether it is a PostgreSQL, and then whether that worked.
 */
export declare function flush(engine: Engine, container: Container, { program, ports }: Inside, signal: AbortSignal): Promise<{
    postgres?: {
        isFlushed: boolean;
    };
}>;
