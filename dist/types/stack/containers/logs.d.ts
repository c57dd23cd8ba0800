import type { Container } from "../../docker/container-types.js";
import type { Engine } from "../../docker/engine.js";
import type { LogOptions } from "../provider.js";
/** The replicas' output: one after another, or as it comes when following. */
export declare function logsOf(engine: Engine, all: Container[], options: LogOptions): AsyncGenerator<Uint8Array>;
