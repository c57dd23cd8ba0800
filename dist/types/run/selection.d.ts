import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { RunResult } from "../result/schema.js";
import type { AttemptOptions } from "./options.js";
/**
 * The actions to run, in the manifest's order. Shards are dealt whole actions in turn, so every job that has the
 * same manifest agrees on the split. A shard may be empty.
 */
export declare function selectActions(manifest: Manifest, options: AttemptOptions): Action[];
/** `I/N`, with I from 1 to N. */
export declare function parseShard(text: string): AttemptOptions["shard"];
export declare function needsStack(actions: Action[]): boolean;
export declare function describeSelection({ only, tags, noStack }: AttemptOptions): RunResult["selection"];
/** Names are not paths: `*` and `?` are the only special characters, and they match anything. A backslash escapes. */
export declare function namePattern(glob: string): RegExp;
