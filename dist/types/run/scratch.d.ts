import { type Watchdog } from "../host/watchdog.js";
import { UsageError } from "../manifest/problem.js";
import { Ledger, type Place } from "../stack/record.js";
export declare class SlotInUseError extends UsageError {
    constructor(slot: string);
}
export interface Claim {
    ledger: Ledger;
    watchdog: Watchdog;
}
/** Takes the slot on this machine. The watchdog is there before the folder is. */
export declare function claimScratch(place: Place, env: NodeJS.ProcessEnv): Promise<Claim>;
/** The manifest as it was at launch, which is the one that tears the stack down. */
export declare function manifestCopyPath(scratch: string): string;
export declare function copyManifest(scratch: string, text: string): void;
/** A private, empty folder that is removed afterwards, even if this process is killed. */
export declare function withScratch<T>(use: (folder: string) => Promise<T>): Promise<T>;
