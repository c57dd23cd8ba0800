import type { Finding } from "./findings.js";
/** For failures that are read one after another: each says a thing once, and a log goes on where it left off. */
export declare function withoutRepeats(findings: Finding[]): Finding[];
