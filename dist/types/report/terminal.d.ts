import type { Sources } from "../manifest/loaded.js";
import type { RunResult } from "../result/schema.js";
export interface TerminalOptions {
    color: boolean;
    folder?: string;
    /** The manifest's files, to quote the line at fault. */
    source?: Sources;
}
/** The closing report of a run: what the isolation checks saw, what went wrong and where, and the tally. */
export declare function terminalReport(result: RunResult, { color, folder, source }: TerminalOptions): string;
