import type { Assembler } from "../examine.js";
import type { Files } from "../files.js";
/**
 * Gives the manifest with one plain list of actions: included files read, a test for each row, and defaults filled in.
 * Every value keeps the offset at which it was written. What is malformed is left for `conform` to report.
 */
export declare function assemblerFor(files: Files): Assembler;
