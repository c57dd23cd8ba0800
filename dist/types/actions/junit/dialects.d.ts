import type { Case } from "./report.js";
export declare const SCRIPT: RegExp;
/** Tells the cases that are no tests: a runner makes them up for a file that did not load, or for a hook. */
export declare function inventionsAmong(cases: Case[]): (one: Case, file: string | undefined) => "file" | "hook" | undefined;
/**
 * The cases, each with the earlier attempts at it. gotestsum and Gradle write a case for each attempt. Two tests
 * of one title look the same, and a passing one must not excuse the other, so this takes a name that the language
 * keeps unique, and for a final pass an exit code that agrees.
 */
export declare function foldReruns(cases: Case[], exitedWell: boolean): Case[];
