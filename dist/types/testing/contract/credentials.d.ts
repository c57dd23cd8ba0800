import { type Outside } from "./outside.js";
import type { Specimen } from "./specimen.js";
import type { Trial } from "./trial.js";
export declare const SECRET_NAME = "CONTRACT_TOKEN";
/** `web` holds the credential as `$TOKEN`. It is meant for api.invalid; other.invalid is allowed too, on the same origin. */
export declare function credentials(trial: Trial, specimen: Specimen, { allowed }: Outside, secret: string): Promise<void>;
