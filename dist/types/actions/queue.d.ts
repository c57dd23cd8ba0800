import type { RunInfo } from "../context.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { EvidenceFolder } from "./evidence/store.js";
/** Actions that run in order on one stack. */
export interface Group {
    actions: Action[];
    /** They start from the data as it stood once ready. */
    resets: boolean;
}
export declare function resets({ phases }: Manifest, action: Action): boolean;
/**
 * An action that resets is grouped with those after it in the manifest that do not, since they go on from its data.
 * So what an action finds does not depend on which others were selected from other groups, or on its worker.
 */
export declare function groupsOf(manifest: Manifest, selected: Action[]): Group[];
/** What the workers of one run share. Each takes the next group when it is free. */
export declare class ActionQueue {
    readonly groups: IterableIterator<Group>;
    readonly resetsFirst: boolean;
    readonly resetsAny: boolean;
    readonly evidence: EvidenceFolder;
    /** Why the rest do not run. */
    stopped: string | undefined;
    constructor({ loaded, place }: RunInfo, actions: Action[]);
}
