import { type FieldExpectation } from "../../manifest/schema/expect.js";
import type { Judging } from "../reply.js";
import { type Check } from "./unmet.js";
/** What is asked of the value at `field`, or of the whole response. `prefix` starts each key. */
export declare function valueChecks(asked: FieldExpectation, field: string | undefined, judging: Judging, prefix?: string): Check[];
