import { type Stats } from "node:fs";
export interface SourceFile {
    path: string;
    stats: Stats;
    /** Git tracks it, or it is a program or a setting. Any other file could as well be a test's output. */
    isCertain: boolean;
    isTracked: boolean;
}
/** The source files of these roots, each once. */
export declare function allSourceFiles(roots: string[]): Promise<SourceFile[]>;
/** Those of the paths that need a look of their own. A file that is named counts whatever it is. */
export declare function rootsOf(paths: string[]): string[];
