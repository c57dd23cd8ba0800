import type { RunContext } from "../../context.js";
import type { Action } from "../../manifest/schema/actions.js";
import { type Scope } from "../../manifest/template.js";
import type { CommandInvoke } from "../kinds/command/declaration.js";
import type { Verdict } from "../outcome.js";
/** The cases that are needed of an action. */
export interface WantedCases {
    /** Absent when a glob asks for them, which only a whole run can answer. */
    names?: string[];
    /** For `--only`: each must match a case, and other cases are left out of the result. */
    only?: {
        glob: string;
        pattern: RegExp;
    }[];
}
export interface CaseRun {
    context: RunContext;
    action: Action;
    scope: Scope;
    /** Runs the action as it is written, or with another command and more values for that to read. */
    run(instead?: {
        invoke: CommandInvoke;
        scope: Scope;
    }): Promise<Verdict>;
}
/** Runs the wanted cases by `rerun`. What that does not run, the whole command has to. */
export declare function runCases(wanted: WantedCases, caseRun: CaseRun): Promise<Verdict>;
