import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Stack } from "../provider.js";
import { type Roles } from "./launch-model.js";
import { type CheckpointHooks } from "./launch-order.js";
export interface ComposeLaunch extends Roles {
    /** Isolated already. */
    model: ComposeModel;
    cli: ComposeCli;
    /** Makes what the containers mount. It runs beside pulls and builds. */
    prepare: () => Promise<void>;
    /** Looks for a checkpoint, once the images are there. */
    lookUpCheckpoint?: () => Promise<CheckpointHooks | undefined>;
    readyTimeoutMs: number;
}
/** Does what `docker compose up -d` would, without its waits. Compose creates the containers, and we start them. */
export declare function launchCompose(context: RunContext, launch: ComposeLaunch): Promise<Stack>;
