export interface Fault {
    kind: "failure" | "error";
    type?: string;
    message?: string;
    text: string;
}
export interface Case {
    /** The names of the suites around it, outermost first. */
    suites: string[];
    attributes: Record<string, string>;
    faults: Fault[];
    /** There when it was skipped: the reason. */
    skipped?: string;
}
/** Reads the cases of a JUnit report. `trim` is given each fault's text, and returns what is worth holding. */
export declare function readCases(path: string, trim: (text: string) => string): Promise<Case[]>;
