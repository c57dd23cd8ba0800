import type { RunContext } from "../context.js";
import type { Ledger, RunRecord } from "../ownership/record.js";
import type { Stack } from "../providers/provider.js";
import { Session } from "../run/session.js";
export interface KeptFlags {
    slot?: string;
    manifest?: string;
}
export declare function keptRun({ slot, manifest }: KeptFlags): Promise<Ledger>;
/** Lends `use` the kept stack that the flags name. */
export declare function withKeptStack(flags: KeptFlags, signal: AbortSignal, use: (stack: Stack, context: RunContext, session: Session) => Promise<number>): Promise<number>;
export declare function describeKept({ place: { slot }, layout, expiresAt }: RunRecord): string;
