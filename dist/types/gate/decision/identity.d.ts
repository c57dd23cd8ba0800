import { type Diff } from "./diff.js";
import { type Test } from "./tests.js";
type Key = (test: Test) => string | undefined;
/** Finds each test among those of a baseline, through moves, renames and names that differ in every run. */
export declare function matchWithBaseline(now: Test[], before: Test[], diffOf: (before: Test) => Diff | undefined): Matching;
/** Finds the cases of a retry among those of the attempt before. The code is the same, so only names can vary. */
export declare function matchWithAttempt(now: Test[], before: Test[], areWhole: boolean): Matching;
/** Pairs the tests of two runs, by the surest sign first. Each is paired once. */
declare class Matching {
    private readonly now;
    private readonly before;
    readonly earlier: Map<Test, Test>;
    readonly later: Map<Test, Test>;
    constructor(now: Test[], before: Test[]);
    by(keyOf: Key, accepts?: (test: Test, then: Test) => boolean): void;
    /** Where as many cases came as went, after the same case of the same action. */
    byPosition(accepts: (test: Test, then: Test) => boolean): void;
    private pair;
}
export {};
