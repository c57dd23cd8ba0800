import { type Finding } from "../report/findings.js";
export interface Annotation {
    level: "error" | "warning" | "notice";
    title: string;
    message: string;
    file?: string;
    line?: number;
    column?: number;
}
/** Writes a step's annotations, all at once and in this order. The last place of a full level counts the rest. */
export declare function annotate(annotations: Annotation[]): void;
/** What blocks is an error. What does not is a warning or a notice, and good news is nothing. */
export declare function findingAnnotations(findings: Finding[]): Annotation[];
export declare function warningAnnotations(warnings: string[]): Annotation[];
