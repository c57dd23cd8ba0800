import type { ActionResult } from "../../result/schema.js";
import type { Diff } from "./diff.js";
import { type Test } from "./tests.js";
export type Comparison = 
/** `assumed`: only if what looks like a time or an id is one, which more attempts of the base would show. */
{
    same: true;
    assumed?: boolean;
}
/** `inText`: only in what it says, which may yet turn out to be noise. */
 | {
    same: false;
    how: string;
    inText?: boolean;
};
/** Whether a test fails on the change as it does on the base. */
export declare function compareFailures(test: Test, before: Test, diff: Diff | undefined): Comparison;
export declare function definitionChanged(test: Test, before: Test): boolean;
/** What a command complained of in every attempt, apart from its cases, and in none of the base's. */
export declare function newErrors(action: ActionResult, before: Test["action"] | undefined): string[];
export declare function quote(line: string): string;
