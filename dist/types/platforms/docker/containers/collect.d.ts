import type { ExecRequest } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
type Wanted = NonNullable<ExecRequest["collect"]> & {
    cwd?: string;
};
/**
 * Notes the reports that are there before a command, and resolves to what collects its files afterwards. A report is
 * dated by whether the command wrote it, since the engine's clock may not be ours.
 */
export declare function prepareCollection(engine: Engine, container: Container, wanted: Wanted): Promise<() => Promise<void>>;
export {};
