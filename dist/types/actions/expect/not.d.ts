import type { Negation } from "../../manifest/schema/expect.js";
import type { Judging, Reply } from "../reply.js";
import { type Check, type Unmet } from "./unmet.js";
/** The keys under `not` that are about how the call ended, and its headers. The reply's own kind judges each. */
export declare function headChecks({ status, exitCode, headers }: Negation, judging: Judging): Check[];
/** Under `not: { status }` or `not: { exitCode }` success is not expected, but a crash is no answer either. */
export declare function unlessRefusal(unmet: Unmet, reply: Reply): Unmet[];
