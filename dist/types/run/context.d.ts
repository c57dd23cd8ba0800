import type { LoadedManifest } from "../manifest/problem.js";
import type { RunContext } from "../stack/context.js";
import { type Ledger } from "../stack/record.js";
import type { RunOptions } from "./options.js";
/** The context as the spine holds it, with the parts that only the spine may change. */
export interface OwnedContext extends RunContext {
    signal: AbortSignal;
    readonly namedPorts: Map<string, number>;
    /** Lets go of connections and port leases. Removes nothing. */
    close(): Promise<void>;
}
export declare function createContext(loaded: LoadedManifest, ledger: Ledger, options: RunOptions): OwnedContext;
/** Every command and request under way listens to a run's signal, which Node would take for a leak. */
export declare function shared(signal: AbortSignal): AbortSignal;
