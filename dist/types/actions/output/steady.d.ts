import type { RunContext } from "../../stack/context.js";
/** Takes this run's slot, ports and folders, and any times and ids, out of lines of output. */
export declare function steadier({ place, namedPorts, ledger }: RunContext): (lines: string) => string;
