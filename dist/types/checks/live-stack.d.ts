import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";
export declare function liveStackUnmodified(look: Look): Promise<Finding>;
/** The manifest requires a live stack, and not one of its containers was there. */
export declare function isMissing({ context, watch }: Look): boolean;
export declare function noLiveStack({ context }: Look): string;
