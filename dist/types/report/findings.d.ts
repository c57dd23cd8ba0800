import type { Decision, TestClass } from "../result/decision.js";
import type { RunResult } from "../result/schema.js";
/** Something that a reviewer must be shown: a test, or a step, assertion or check. */
export interface Finding {
    name: string;
    /** A test's class, or its status when there is no decision. */
    kind: TestClass | "fail" | "error";
    blocking: boolean;
    /** Why the gate gave it that class. */
    judgement?: string;
    reason?: string;
    expected?: unknown;
    actual?: unknown;
    output?: string;
    /** That of the service it points to comes first. */
    logs: {
        service: string;
        text: string;
    }[];
    /** `file` is relative to the repository's root. */
    place?: {
        file: string;
        line?: number;
    };
    /** The action that runs the test. */
    action?: string;
    /** What the egress sidecar refused meanwhile. */
    denials: string[];
    attempts: string[];
    outcomes?: string;
}
/** Every test that did not simply pass, the gravest first. A crash leads, since it may explain the rest. */
export declare function testFindings(result: RunResult, decision?: Decision): Finding[];
/** Each warning once. What befell the stack comes before what setup foresaw, or what single actions met. */
export declare function warningsOf({ events }: RunResult, decision?: Decision): string[];
/** The steps, assertions and isolation checks that failed or could not look. */
export declare function phaseFindings(result: RunResult): Finding[];
/** The decision's problems that are not one of these phase findings in other words. */
export declare function untoldProblems(problems: string[], phases: Finding[]): string[];
/** A finding's `expected` or `actual`. */
export declare function shownValue(value: unknown): string;
