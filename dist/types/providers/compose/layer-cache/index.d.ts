import type { JobCache, PlatformContext } from "../../../context.js";
import { type ComposeModel } from "../../../isolation/model.js";
import type { ComposeCli, ComposeExit } from "../../../platforms/docker/engine/compose-cli.js";
/** Builds the services with the layers that earlier jobs kept, and keeps this job's. */
export declare function buildWithCache(context: PlatformContext, cache: JobCache, cli: ComposeCli, model: ComposeModel, services: string[]): Promise<ComposeExit>;
