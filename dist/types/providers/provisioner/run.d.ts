import type { HostContext } from "../../context.js";
import { Failure } from "../../errors.js";
export interface Ran {
    /** Unredacted, for its report. */
    stdout: string;
    failure?: Failure;
}
export declare function runProvisioner(context: HostContext, run: string): Promise<Ran>;
