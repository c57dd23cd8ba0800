import type { Container } from "../../docker/container-types.js";
import { type Engine } from "../../docker/engine.js";
/** Copies the regular files that the globs match out of a container, by the rules of `filesMatching`. */
export declare function collect(engine: Engine, container: Container, { globs, into, cwd }: {
    globs: string[];
    into: string;
    cwd?: string;
}): Promise<void>;
