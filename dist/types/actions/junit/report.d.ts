type Attributes = Record<string, string>;
export interface Fault {
    kind: "failure" | "error";
    type?: string;
    message?: string;
    text: string;
}
export interface Case {
    /** The path of the report that holds it. */
    report: string;
    /** The suites around it, outermost first. Cases of one suite share the object. */
    suites: Attributes[];
    attributes: Attributes;
    faults: Fault[];
    /** One fault for each other attempt that the runner made. */
    reruns: Fault[];
    /** There when it was skipped: the reason. */
    skipped?: string;
}
/** Reads the cases of a JUnit report. `trim` is given each fault's text, and returns what is worth holding. */
export declare function readCases(path: string, trim: (text: string) => string): Promise<Case[]>;
export {};
