import type { FoundFile } from "../../host/glob.js";
import type { Action } from "../../manifest/schema/actions.js";
import { type Scope } from "../../manifest/template.js";
import type { ActionRun } from "../sequence.js";
import type { EvidenceStore } from "./store.js";
/** Keeps what `evidence` asks for. The reply of an action that did not pass is always kept. */
export declare function keepEvidence(store: EvidenceStore, action: Action, performed: ActionRun, scope: Scope): string | undefined;
export declare function keepArtifacts(store: EvidenceStore, action: Action, files: FoundFile[]): Promise<string[]>;
