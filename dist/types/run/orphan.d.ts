import type { Ledger } from "../stack/record.js";
/** The manifest's own teardown commands, for a run whose owner is gone. */
export declare function tearDownOrphan(ledger: Ledger): Promise<void>;
