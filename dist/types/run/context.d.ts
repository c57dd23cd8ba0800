import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { type Ledger } from "../ownership/record.js";
import { Guards } from "./guards.js";
import type { AttemptOptions } from "./options.js";
/** RunContext, plus what only its session uses. */
export interface SessionContext extends RunContext {
    readonly guards: Guards;
    /** Aborted when the time for cleaning up after an interrupt is over. It ends every call to a platform. */
    readonly cutOff: AbortSignal;
    /** The same context, ended by another signal. */
    until(signal: AbortSignal): SessionContext;
    /** Closes the guards, connections and port leases. Removes nothing. */
    close(): Promise<void>;
}
export declare function createContext(loaded: LoadedManifest, ledger: Ledger, options: AttemptOptions): SessionContext;
