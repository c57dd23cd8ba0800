import type { RunContext } from "../context.js";
import { type LoadOptions } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Ledger, RunRecord } from "../ownership/record.js";
import { type ServiceLayout } from "../providers/layout.js";
import type { Stack } from "../providers/provider.js";
import { Session } from "../run/session.js";
export interface KeptFlags {
    slot?: string;
    manifest?: string;
}
export declare function keptRun({ slot, manifest }: KeptFlags): Promise<Ledger>;
/** Lends `use` the kept stack that the flags name. */
export declare function withKeptStack(flags: KeptFlags, signal: AbortSignal, use: (stack: Stack, context: RunContext, session: Session) => Promise<number>): Promise<number>;
export type Loader = (given: string | undefined, options?: LoadOptions) => LoadedManifest;
/** A kept stack's manifest as it is now. */
export declare function currentManifest({ record: { place } }: Ledger, given: string | undefined, load: Loader): LoadedManifest;
export declare function describeKept(record: RunRecord, loaded: LoadedManifest): string;
export declare function describeLease({ place: { slot }, expiresAt }: RunRecord): string;
export declare function addressesOf({ group, ports }: ServiceLayout): string[];
export declare function table(rows: string[][]): string[];
/** For `--json`. */
export declare function summaryOf({ place: { slot }, layout, expiresAt }: RunRecord): object;
