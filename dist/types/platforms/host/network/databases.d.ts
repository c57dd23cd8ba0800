import type { RunContext } from "../../../context.js";
/**
 * The bound folders in which the live stack, up or down, keeps a database server's files. Commands are kept out of
 * them, since `rm -rf data/*` is how many a Makefile resets its database. One look serves the whole run.
 */
export declare function liveDatabaseFolders(context: RunContext): Promise<string[]>;
