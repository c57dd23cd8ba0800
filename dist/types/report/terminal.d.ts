import type { RunResult } from "../result/schema.js";
export interface TerminalOptions {
    color: boolean;
    folder?: string;
    /** The manifest's text, to quote the line at fault. */
    source?: string;
}
/** The closing report of a run: what went wrong and where, what the isolation checks saw, and the tally. */
export declare function terminalReport(result: RunResult, { color, folder, source }: TerminalOptions): string;
