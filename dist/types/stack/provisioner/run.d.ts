import { Failure } from "../../manifest/problem.js";
import type { RunContext } from "../context.js";
export interface Ran {
    /** Unredacted, for its report. */
    stdout: string;
    /** Both streams, redacted. */
    output: string;
    failure?: Failure;
}
export declare function runProvisioner(context: RunContext, run: string): Promise<Ran>;
