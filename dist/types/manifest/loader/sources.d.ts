import type { Position } from "../loaded.js";
import { Findings } from "./findings.js";
import { Budget, type Tree } from "./tree.js";
/** One file of a manifest. All of them share one range of offsets, so an offset alone tells the file and the line. */
export interface Source {
    file: string;
    /** Without a byte-order mark, and with plain line ends. */
    text: string;
    start: number;
    /** A `LineCounter`. The package's types must not name `yaml`, which is not installed with it. */
    lines: {
        lineStarts: number[];
        linePos(offset: number): {
            line: number;
            col: number;
        };
    };
}
/** Parses the files of one manifest, each once, within limits that hold for all of them together. */
export declare class SourceSet {
    readonly findings: Findings;
    readonly budget: Budget;
    private readonly sources;
    private readonly byPath;
    private readonly trees;
    constructor(findings: Findings);
    get texts(): Map<string, string>;
    add(file: string, saved: string): Source;
    get(file: string): Source | undefined;
    /** The file as YAML, which JSON is too. Undefined when its syntax is wrong. */
    parse(source: Source): Tree | undefined;
    /** Undefined for a manifest that was given as an object. */
    position(offset: number): Position | undefined;
}
