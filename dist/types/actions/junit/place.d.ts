import type { Place } from "../../stack/record.js";
export interface Source {
    file: string;
    line?: number;
}
/** Finds the places that a report names in the repository. */
export declare class Sources {
    private readonly place;
    private readonly folders;
    private readonly lines;
    /** `folders` are where the commands ran. */
    constructor(place: Place, folders: string[]);
    /** The frames of a stack trace that are in the project's own code. */
    framesIn(trace: string): Source[];
    /** The path from `{src}` of a file that exists there. A container's path is matched by its end. */
    find(written: string): string | undefined;
    /** A place by the code that stands there, so that lines added above it do not move it. */
    describe({ file, line }: Source): string;
    private linesOf;
}
