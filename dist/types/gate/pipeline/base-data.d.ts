import { type Repository } from "../../host/git-history.js";
import type { RunResult } from "../../result/schema.js";
import type { BaseData } from "../decision/decide.js";
import { type Lineage } from "../decision/lineage.js";
import type { Base } from "./base.js";
import type { Corpus } from "./corpus.js";
export interface BaseQuery {
    repository: Repository;
    base: Base;
    lineage: Lineage;
    /** The candidate's commit, and the slots of its results where it has already run, as when `isStored`. */
    own: {
        commit: string | null | undefined;
        slots: RunResult["slot"][];
        dirty?: boolean;
        isStored?: boolean;
    };
    corpus: Corpus | undefined;
    signal?: AbortSignal;
}
/** Looks up the baseline, the history and the settings. Never rejects: what cannot be read excuses nothing. */
export declare function readBaseData(query: BaseQuery): Promise<BaseData & {
    warnings: string[];
}>;
