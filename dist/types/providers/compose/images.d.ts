import type { PlatformContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { ComposeCli, ComposeExit } from "../../platforms/docker/engine/compose-cli.js";
import { type Engine } from "../../platforms/docker/engine/engine.js";
import type { UsedImage } from "../../result/schema.js";
/** Pulls and builds, side by side, the images that the engine lacks. */
export declare function ensureImages(context: PlatformContext, cli: ComposeCli, model: ComposeModel): Promise<void>;
export declare function buildImages(context: PlatformContext, cli: ComposeCli, model: ComposeModel, services: string[]): Promise<void>;
/** The model's images that the engine has. */
export declare function usedImages(engine: Engine, model: ComposeModel, look?: "inspect" | "recent"): Promise<UsedImage[]>;
export declare function outputTail({ redactor }: PlatformContext, { stdout, stderr }: ComposeExit): string;
