/** What a `rerun` command is told of the cases to run. */
export interface Selectors {
    /** One for each case: pytest's node id, or else the case's name. */
    words: string[];
    /** One regular expression, for runners that choose by title. */
    pattern: string;
    /** Empty unless every name starts with its file. */
    files: string[];
}
/** Gives pytest's `tests/test_cart.py::TestTotals` for `tests.test_cart.TestTotals`. */
export type NodeIds = (dotted: string) => string | undefined;
export declare function selectorsOf(names: string[], nodeIds: NodeIds): Selectors;
