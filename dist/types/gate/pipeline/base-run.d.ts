import type { RunResult } from "../../result/schema.js";
import { type Rerun } from "../decision/attempts.js";
import { type BaseSetting } from "./base-doubts.js";
import { type RetrySetting } from "./retries.js";
import type { Workspace } from "./workspace.js";
export interface BaseRequest extends RetrySetting {
    workspace: Workspace;
    commit: string;
    stored: BaseSetting["stored"];
    trustsOutside: boolean;
}
/** Runs the base commit on the spot, from a checkout of its own. Logs and evidence are kept under `base/`. */
export declare class BaseRunner {
    private readonly request;
    /** As much of its attempts as is evidence. */
    baseRun: RunResult["baseRun"];
    private side;
    private result;
    private readonly notes;
    private readonly doubts;
    private isUseless;
    constructor(request: BaseRequest);
    /** Whether another attempt of this action could be evidence. */
    canRun(action: string): boolean;
    /** What it could not show, and why. `isBlocked` adds what it went without, which may be the reason. */
    warnings(isBlocked: boolean): string[];
    /** One more attempt, of everything when there is no `rerun`. Never rejects: what cannot be run excuses nothing. */
    run(rerun: Rerun | undefined): Promise<void>;
    private start;
    private prepare;
    private attempt;
    private weigh;
    private title;
}
