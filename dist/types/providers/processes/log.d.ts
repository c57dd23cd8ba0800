import type { LogOptions } from "../provider.js";
/** A log file as it is now and, with `follow`, as it grows. */
export declare function readLog(path: string, options: LogOptions): AsyncGenerator<Uint8Array>;
