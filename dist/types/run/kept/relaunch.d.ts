import type { LoadedManifest } from "../../manifest/loaded.js";
import { Ledger } from "../../ownership/record.js";
import type { AttemptOptions } from "../options.js";
import { Session } from "../session.js";
/**
 * Tears a kept stack down and launches it anew, in its slot and on its ports. One that fails to start stays too, so
 * that its logs can be read and the next command tries again. Resolves to a session on it.
 */
export declare function relaunch(ledger: Ledger, loaded: LoadedManifest, options: AttemptOptions): Promise<Session>;
