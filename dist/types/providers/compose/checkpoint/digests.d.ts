/**
 * By its path from `root`, a digest of each file, folder and link: its content, and who may read or run it. Not its
 * times, nor Git's own files, which differ between clones. `store` remembers the digests of files that are unchanged.
 */
export declare function digestsOf(root: string, { store, signal, isLeftOut }: {
    store: string;
    signal: AbortSignal;
    isLeftOut?: (path: string) => boolean;
}): Promise<Map<string, string>>;
