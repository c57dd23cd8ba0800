import type { FoundFile } from "../host/glob.js";
import type { Action } from "../manifest/schema/actions.js";
import { type Scope } from "../manifest/template.js";
import type { Keeper } from "./keeper.js";
import type { Performance } from "./sequence.js";
/** Keeps what `evidence` asks for. Of an action that did not pass, the reply is kept unasked. */
export declare function keepEvidence(keeper: Keeper, action: Action, performed: Performance, scope: Scope): string | undefined;
export declare function keepArtifacts(keeper: Keeper, action: Action, files: FoundFile[]): Promise<string[]>;
