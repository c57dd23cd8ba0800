import type { ManifestPath } from "../../errors.js";
import type { Files } from "../files.js";
import type { Findings } from "../loader/findings.js";
import type { Source, SourceSet } from "../loader/sources.js";
/** A path or a glob as the manifest has it. */
export interface Mention {
    path: string;
    at: ManifestPath;
    offset?: number;
}
/** Finds the files that a manifest names, and adds them to its sources. */
export declare class SourceReader {
    private readonly files;
    readonly sources: SourceSet;
    readonly findings: Findings;
    constructor(files: Files, sources: SourceSet);
    /** Undefined, and reported, when it cannot be read. */
    open(mention: Mention): Source | undefined;
    /** In the order of their paths. It is an error when there is none. */
    matching(glob: Mention, except: string[]): string[];
    /** The gate's run of the base would read the change's file through an absolute path. */
    private isAbsolute;
    private hintFor;
}
