import { type Caller } from "../actions/caller.js";
import type { Inspector, Seen } from "../checks/inspector.js";
import type { LoadedManifest } from "../manifest/problem.js";
import type { Provider, Stack } from "../stack/provider.js";
import type { Ledger, Place } from "../stack/record.js";
import { type OwnedContext } from "./context.js";
import type { AttemptOptions } from "./options.js";
import { Phases } from "./phases.js";
/** One process's hold on a run: from `open` or `attach` to `close`. `acquire`, `test` and `teardown` work on it. */
export declare class Session {
    readonly options: AttemptOptions;
    private readonly watchdog?;
    readonly startedAt: Date;
    readonly context: OwnedContext;
    readonly caller: Caller;
    readonly phases: Phases;
    readonly seen: Seen;
    stack: Stack | undefined;
    /** The removal of what dead runs left, which goes on beside this run. */
    sweeping: Promise<unknown> | undefined;
    private live;
    private providing;
    private inspecting;
    private constructor();
    /** Takes the slot. From here on, the watchdog cleans up if this process dies. */
    static open(loaded: LoadedManifest, place: Place, options: AttemptOptions): Promise<Session>;
    /** Takes up a run that another process started. Without `loaded`, its manifest is the one it was launched with. */
    static attach(ledger: Ledger, options: AttemptOptions, loaded?: LoadedManifest): Session;
    /** Takes hold of the stack that is on record, if there is one. */
    attachStack(): Promise<void>;
    announce(): void;
    provider(): Promise<Provider | undefined>;
    /** Starts watching the live stack when first asked for. */
    inspector(): Promise<Inspector>;
    /** Lets go of everything that this process holds. Removes nothing. */
    close(): Promise<void>;
}
