import type { ComposeCli } from "../../docker/compose-cli.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Readiness } from "../containers/readiness.js";
import type { RunContext } from "../context.js";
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
