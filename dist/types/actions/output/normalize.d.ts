import type { RunContext } from "../../context.js";
/** Replaces this run's slot, ports and folders in lines of output. `mask` replaces whatever else varies. */
export declare function normalizeOutput({ place, namedPorts, ledger }: RunContext, mask?: (lines: string) => string): (lines: string) => string;
