import type { LoadedManifest } from "../manifest/loaded.js";
import type { AttemptOptions } from "./options.js";
import { type Provenance } from "./provenance.js";
import { Session } from "./session.js";
export interface Started {
    session: Session;
    provenance: Provenance;
    /** False when a phase did not pass. The caller still has to tear down. */
    ready: boolean;
}
/** Opens a run and takes it to where tests can begin. Throws only `UsageError`, and then nothing is left. */
export declare function start(loaded: LoadedManifest, options: AttemptOptions, { withStack }: {
    withStack: boolean;
}): Promise<Started>;
/** Takes the slot on the stack's platform, leases ports and starts to watch the live stack. */
export declare function claim(session: Session): Promise<void>;
