import type { Precedent } from "../gate/decide.js";
import { type Lineage } from "../gate/lineage.js";
import { type Repository } from "../host/git-history.js";
import type { RunResult } from "../result/schema.js";
import type { Base } from "./base.js";
import type { Corpus } from "./corpus.js";
export interface Inquiry {
    repository: Repository;
    base: Base;
    lineage: Lineage;
    /** The candidate's commit, and the slots of its results where it has already run. */
    own: {
        commit: string | null | undefined;
        slots: RunResult["slot"][];
    };
    corpus: Corpus | undefined;
    signal?: AbortSignal;
}
/** Looks up the baseline, the history and the settings. Never rejects: what cannot be read excuses nothing. */
export declare function readPrecedent(inquiry: Inquiry): Promise<Precedent & {
    warnings: string[];
}>;
