/**
 * Where a manifest's other files come from: the disk, a kept stack's copy, or a commit. Paths start at `{src}`.
 * Both functions throw a `FileError`.
 */
export interface Files {
    read(path: string): string;
    matching(glob: string, except: string[]): string[];
}
export declare function filesOnDisk(src: string): Files;
export declare function filesAmong(paths: readonly string[], textOf: (path: string) => string): Files;
