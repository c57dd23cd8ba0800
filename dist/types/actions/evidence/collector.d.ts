import type { RunInfo } from "../../context.js";
import { type FoundFile } from "../../host/glob.js";
import type { Action } from "../../manifest/schema/actions.js";
import { type Scope } from "../../manifest/template.js";
import type { ExecRequest } from "../../providers/provider.js";
/** The files that one `junit` glob matches. */
export interface Reports {
    glob: string;
    fresh: FoundFile[];
    /** They were there before the action, and it did not write them. */
    stale: FoundFile[];
}
/** Finds an action's `junit` and `artifacts` files where its commands ran. */
export declare class FileCollector {
    private readonly context;
    private readonly action;
    /** Where commands ran on the host. */
    readonly folders: Set<string>;
    private readonly stamps;
    private readonly startedMs;
    private fetched;
    constructor(context: RunInfo, action: Action);
    /** Records the reports that exist already, so that a stale one is found without trusting a clock. */
    beforeHostCommand(cwd: string | undefined, scope: Scope): Promise<void>;
    beforeServiceCommand(scope: Scope): ExecRequest["collect"];
    artifacts(scope: Scope): Promise<FoundFile[]>;
    reports(scope: Scope): Promise<Reports[]>;
    discard(): Promise<void>;
    private onHost;
    private fromServices;
}
