import { type Claims } from "../../isolation/claims.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { HostPath } from "../../isolation/paths.js";
import { type Invocation } from "../../platforms/docker/engine/compose-args.js";
export declare const STARTING: string[];
export declare const LOOKING: string[];
/** What this one command would take, change or remove. */
export declare function commandClaims(invocation: Invocation, model: ComposeModel, paths: ReadonlyMap<string, HostPath>): Claims;
