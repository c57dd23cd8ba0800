/** An archive is searched in memory. */
export declare const MOST_UNPACKED_MIB = 256;
export declare const FORMAT_BYTES = 262;
declare const MAGIC: {
    zip: RegExp;
    gzip: RegExp;
    tar: RegExp;
    bzip2: RegExp;
    xz: RegExp;
    zstd: RegExp;
    "7z": RegExp;
    rar: RegExp;
};
/** By a file's first bytes. */
export declare function archiveFormat(bytes: Buffer): keyof typeof MAGIC | undefined;
export {};
