export interface TarHeader {
    name: string;
    type: "file" | "directory" | "symlink" | "other";
    size: number;
    uid: number;
    gid: number;
    mode: number;
}
/**
 * Picks the headers out of an archive by the engine or by an image's `tar`. tar-stream makes a stream of each entry's
 * content, which costs twice as much as reading the archive does.
 */
export declare class TarHeaders {
    /** What is left of the current entry's content, in whole blocks. */
    private left;
    private extension;
    private extended;
    /** Takes the archive's chunks in turn, each of whole blocks, and keeps none. */
    in(chunk: Buffer): Generator<TarHeader>;
    private decode;
    private endExtension;
}
