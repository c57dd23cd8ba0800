import type { TestClass } from "../result/decision.js";
import { type TestHistory } from "./history.js";
import { type Test } from "./tests.js";
export interface Ruling {
    class: TestClass;
    reason: string;
}
/** The class of a test that ran. `before` is the same test at the baseline. */
export declare function classify(test: Test, known: {
    before: Test | undefined;
    history: TestHistory | undefined;
    hasBaseline: boolean;
}): Ruling;
export declare function isKnownFailure(test: Test, before: Test | undefined): boolean;
export declare function definitionChanged(test: Test, before: Test): boolean;
