import type { RunInfo } from "../../../context.js";
import type { SyncOutcome, SyncRequest } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/** Copies files into a service's containers, and runs the command there. */
export declare function syncInto({ signal, redactor }: RunInfo, engine: Engine, containers: Container[], { files, command }: SyncRequest): Promise<SyncOutcome>;
