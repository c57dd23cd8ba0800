import { ComposeCli } from "../../docker/compose-cli.js";
import { type ComposeModel } from "../../isolation/model.js";
import type { ComposeOptions } from "../../manifest/schema/launch.js";
import type { RunContext } from "../context.js";
export declare const AT_COMPOSE: string[];
export interface Resolved {
    cli: ComposeCli;
    /** Under the run's project name. */
    model: ComposeModel;
    /** The project that a plain `docker compose up` would make. */
    ownProject: string | undefined;
    /** Services that would not start, but in which the manifest runs commands. */
    dormant: string[];
}
/** Has Compose read the stack that `launch.compose` describes. */
export declare function resolveStack(context: RunContext, options: ComposeOptions): Promise<Resolved>;
