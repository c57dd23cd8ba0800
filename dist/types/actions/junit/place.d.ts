import type { RunPaths } from "../../ownership/record.js";
export interface Source {
    file: string;
    line?: number;
}
/** Finds the places that a report names in the repository. */
export declare class Sources {
    private readonly place;
    private readonly folders;
    readonly hostname: string;
    private readonly lines;
    private readonly found;
    private readonly declared;
    private byBasename;
    /** `folders` are where the commands ran. */
    constructor(place: RunPaths, folders: string[]);
    /** The frames of a stack trace that are in the project's own code. */
    framesIn(trace: string): Source[];
    /** The file that a path or a dotted name stands for, such as `tests.test_cart.TestTotals` or `shop.CartTest`. */
    declaring(written: string): string | undefined;
    /** The file of a dotted name, and the classes inside it. */
    module(dotted: string): {
        file: string;
        classes: string[];
    } | undefined;
    /** The path from `{src}` of a file that exists there. A container's path is matched by its end. */
    find(written: string): string | undefined;
    private search;
    /** A place by the code that stands there, so that lines added above it do not move it. */
    describe({ file, line }: Source): string;
    /** The one source file whose path ends so. */
    private endingIn;
    private linesOf;
}
