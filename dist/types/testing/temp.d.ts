/** A new empty folder. `cleanupTempDirs` removes it, as does the end of the process. */
export declare function createTempDir(prefix?: string): string;
/** Removes the folder when `use` ends, however it does. */
export declare function withTempDir<T>(prefix: string, use: (dir: string) => T | Promise<T>): Promise<T>;
export declare function cleanupTempDirs(): void;
