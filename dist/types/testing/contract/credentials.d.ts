import { type Origins } from "./origins.js";
import type { SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";
export declare const SECRET_NAME = "CONTRACT_TOKEN";
/** `web` holds the credential as `$TOKEN`. It is meant for api.invalid; other.invalid is allowed too, on the same origin. */
export declare function credentials(suite: Suite, run: SampleRun, { allowed }: Origins, secret: string): Promise<void>;
