import type { Platform } from "../platform.js";
/** This machine: the run's processes, and the ports that they dial. */
export declare const hostPlatform: Platform;
