import type { UsedImage } from "../../result/schema.js";
import type { RunContext } from "../context.js";
/** The images of a project's containers, by which the gate knows whether a base run tested the base's code. */
export declare function imagesOfProject(context: RunContext, project: string): Promise<UsedImage[]>;
