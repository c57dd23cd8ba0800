import type { Finding } from "../../../result/schema.js";
import type { DockerCheckContext } from "./containers.js";
export declare function liveStackUnmodified(check: DockerCheckContext): Promise<Finding>;
/** The manifest requires a live stack, and not one of its containers was there. */
export declare function isMissing({ context, watch }: DockerCheckContext): boolean;
export declare function noLiveStack({ context }: DockerCheckContext): string;
