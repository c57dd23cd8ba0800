import type { RunOptions } from "./options.js";
/** `I/N`, with I from 1 to N. */
export declare function parseShard(text: string): RunOptions["shard"];
