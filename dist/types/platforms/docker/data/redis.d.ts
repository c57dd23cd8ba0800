import type { Inside } from "../containers/inside.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
export declare function isRedis(program: string): boolean;
/** The container's first program, or the Redis under its shell or supervisor if nothing else there listens. */
export declare function programOrRedis(engine: Engine, container: Container, { first, program, ports, privatePorts, unixSocket }: Inside): Promise<string>;
/** What the server's own client prints for these commands. `ports` are its network's, which may have a sidecar's too. */
export declare function askRedis(engine: Engine, container: Container, { program, ports, signal }: {
    program: string;
    ports: number[];
    signal?: AbortSignal;
}, commands: string[]): Promise<string>;
