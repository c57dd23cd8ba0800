import type { ComposeCli, ComposeExit } from "../../docker/compose-cli.js";
import { type Engine } from "../../docker/engine.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { UsedImage } from "../../result/schema.js";
import type { RunContext } from "../context.js";
/** Pulls and builds, side by side, the images that the engine lacks. */
export declare function ensureImages(context: RunContext, cli: ComposeCli, model: ComposeModel): Promise<void>;
export declare function buildImages(context: RunContext, cli: ComposeCli, model: ComposeModel, services: string[]): Promise<void>;
/** The model's images that the engine has. */
export declare function usedImages(engine: Engine, model: ComposeModel): Promise<UsedImage[]>;
export declare function outputTail({ redactor }: RunContext, { stdout, stderr }: ComposeExit): string;
