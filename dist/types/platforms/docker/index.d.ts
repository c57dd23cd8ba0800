import type { SharedPlatform } from "../platform.js";
/** A Docker engine. */
export declare const dockerPlatform: SharedPlatform;
