import type { TestResult } from "../../result/schema.js";
/**
 * An action's earlier cases, under the names that they have now. A case's name gains or loses its `[webkit]` as
 * namesakes come and go, and results of the first release have `(2)` in its place.
 */
export declare function alignNamesakes(before: TestResult[], now: TestResult[]): TestResult[];
