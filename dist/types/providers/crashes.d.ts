import type { RunInfo } from "../context.js";
import type { Crash, Stack } from "./provider.js";
/** As a shell reports an end by SIGINT, SIGKILL or SIGTERM, which someone has to send. */
export declare const SIGNAL_CODES: number[];
export declare function mayFail({ loaded }: RunInfo, service: string): boolean;
export declare function isJob({ loaded }: RunInfo, service: string): boolean;
export declare function crashesOf(stack: Stack): Promise<Crash[]>;
