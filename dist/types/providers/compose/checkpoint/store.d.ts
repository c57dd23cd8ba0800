export declare const UNUSED_MS: number;
/** Where a part of a checkpoint goes. */
export interface SavedPlace {
    name: string;
    /** For a named volume: its key in the model, the first name in it, and if it suits an overlay, its top folder. */
    volume?: {
        key: string;
        first?: string;
        overlay?: {
            uid?: number;
            gid?: number;
            mode?: number;
        };
    };
    /** For a bind that had files before: the archive has only what changed. Paths are from its top. */
    changes?: {
        added: string[];
        altered: string[];
        removed: string[];
    };
}
export interface Description {
    key: string;
    repo: string;
    savedAt: string;
    /** Whether anything that ran before it was saved had a secret, which its data may therefore hold. */
    hadSecrets: boolean;
    ran: string[];
    skipped: string[];
    /** The servers whose data it holds. */
    databases: string[];
    /** By server's container, its program and its TCP ports when the one-shots had ended. */
    earlier: Record<string, {
        program: string;
        listening: number[];
    }>;
    places: SavedPlace[];
    /** By container name less the project's, the folder of its own layer in which Redis looks for its dump. */
    dumps: Record<string, string>;
    /** By service, a digest of what its image was built from. */
    builds: Record<string, string>;
    /** Its other files. */
    files: Record<string, {
        bytes: number;
        crc: number;
    }>;
}
export type Checkpoint = Description & {
    path: string;
    bytes: number;
    usedMs: number;
};
export declare function checkpointsFolder(env: NodeJS.ProcessEnv): string;
/** The last used comes first. */
export declare function listCheckpoints(store: string): Checkpoint[];
export declare function findCheckpoint(store: string, key: string): Checkpoint | undefined;
/**
 * Gives the run a folder with the checkpoint's files, which no eviction can take away. Resolves to false when one is
 * missing or cut short.
 */
export declare function borrow({ path, files }: Checkpoint, folder: string): Promise<boolean>;
/** Throws unless a borrowed file is as it was saved. */
export declare function verify({ files }: Checkpoint, path: string): Promise<void>;
/** Each chunk is overwritten by the next: fresh memory would cost more than the reading does. */
export declare function checksumOf(path: string, onChunk?: (chunk: Buffer) => void): Promise<Description["files"][string]>;
/** Moves the folder into the store, where it appears whole or not at all, in place of any with its key. */
export declare function commit(store: string, folder: string, description: Description): Promise<void>;
export declare function discard(store: string, key: string): Promise<void>;
/** Removes all that testenv keeps in the folder, and nothing else: the user may have named any. */
export declare function emptyStore(store: string): Promise<void>;
/** Made with the store, and never leaves this machine. */
export declare function saltOf(store: string): string;
/** Undefined for a file that is missing or cut short. */
export declare function readIfWhole<T>(path: string): T | undefined;
export declare function writeJson(path: string, value: unknown): void;
/** Removes what killed runs left on its way in or out. */
export declare function sweepTemp(store: string): Promise<void>;
