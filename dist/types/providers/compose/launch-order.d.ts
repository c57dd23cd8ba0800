import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Readiness } from "../../platforms/docker/containers/readiness.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Creation } from "./launch-creation.js";
interface Launch {
    context: RunContext;
    cli: ComposeCli;
    model: ComposeModel;
    dormant: Set<string>;
    creation: Creation;
    readiness: Readiness;
}
/** Starts each service the moment that its own dependencies allow it. Resolves when all have started. */
export declare function startInOrder(launch: Launch): Promise<void>;
export {};
