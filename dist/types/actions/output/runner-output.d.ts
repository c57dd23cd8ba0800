import type { TestResult } from "../../result/schema.js";
export interface SuiteRun {
    /** The action's `invoke`, as JSON. */
    script: string;
    output: string;
    tests: TestResult[];
    /** Where the command ran. */
    folders: string[];
}
/** Whether a command with no report failed before it could test anything. */
export declare function couldNotStart(output: string, exitCode: number): boolean;
/** Whether the runner was killed, or gave up after its failures as `-x` and `--bail` make it. */
export declare function stoppedEarly({ script, output, tests, folders }: SuiteRun, exitCode: number | undefined): boolean;
/** The errors that the command printed, and an unusual exit code, which none of its cases accounts for. */
export declare function otherErrors(run: SuiteRun, exitCode: number, normalize: (text: string) => string): string[];
