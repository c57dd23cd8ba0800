import type { RunContext } from "../stack/context.js";
import type { Stack } from "../stack/provider.js";
import type { Ledger, RunRecord } from "../stack/record.js";
export interface KeptFlags {
    slot?: string;
    manifest?: string;
}
export declare function keptRun({ slot, manifest }: KeptFlags): Ledger;
/** Lends `use` the kept stack that the flags name. */
export declare function withKeptStack(flags: KeptFlags, signal: AbortSignal, use: (stack: Stack, context: RunContext) => Promise<number>): Promise<number>;
export declare function describeKept({ place: { slot }, layout, expiresAt }: RunRecord): string;
