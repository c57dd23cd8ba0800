import type { PlatformContext } from "../../context.js";
import type { UsedImage } from "../../result/schema.js";
/** The images of a project's containers, by which the gate knows whether a base run tested the base's code. */
export declare function imagesOfProject(context: PlatformContext, project: string): Promise<UsedImage[]>;
/** The tags that the run's commands brought here. */
export declare function ownTags(context: PlatformContext): Promise<string[]>;
