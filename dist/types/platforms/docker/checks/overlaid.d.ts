import { type Entry } from "../../../checks/tree.js";
import type { RunContext } from "../../../context.js";
/**
 * A live bind's files, less those in the large folders of code that the run overlaid and that are older than the run.
 * Undefined when it holds no such folder.
 */
export declare function withoutOldCode(context: RunContext, root: string): Promise<(() => AsyncIterable<Entry>) | undefined>;
