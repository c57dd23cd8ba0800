/** The host's files. */
export interface Disk {
    /** Undefined for a folder that is closed to this user. */
    entries(folder: string): {
        name: string;
        kind: "file" | "folder" | "other";
    }[] | undefined;
    /** The first bytes, as Latin-1. */
    header(file: string): string;
    owner(path: string): number | undefined;
}
export interface Repo {
    root: string;
    /** The tracked files at or below the path. */
    filesAt(path: string): string[];
    /** A folder is `tracked` or `new` when a file in it is. Outside the repo, or with no git, all is `unversioned`. */
    status(path: string): "tracked" | "new" | "ignored" | "unversioned";
    /** Whether all in the folder is `tracked`, at any depth. In doubt, false. */
    isAllTracked(folder: string): boolean;
    /** The folders below this one that a fresh checkout has only for a `.gitkeep`'s sake. */
    keptFolders(folder: string): string[];
}
/** All that a path is judged by. What others' containers mount is no part of it: that changes as they come and go. */
export interface Evidence {
    repo: Repo;
    disk: Disk;
    /** `live.data`. */
    liveData: string[];
    /** Whether the path is dealt with on its own, and so says nothing of the folder that holds it. */
    isApart(path: string): boolean;
}
export interface Entry {
    path: string;
    isFolder: boolean;
}
/** How the stack mounts a path. */
export interface Use {
    /** At or below a path that the image declares a VOLUME. */
    inVolume: boolean;
    /** Read-only everywhere, or under a container's /etc. */
    asSettings: boolean;
}
/** `why` follows "since". `likely` data is worth a warning. */
export type Contents = {
    kind: "code";
} | {
    kind: "unknown";
} | {
    kind: "data" | "likely" | "disposable";
    why: string;
};
/** Whether a path holds code and settings, or data. `use` is given for a path that is mounted itself. */
export declare function contentsOf(entry: Entry, evidence: Evidence, use?: Use): Contents;
/** Whatever in a folder of code is not code itself, at any depth. */
export declare function notCodeWithin(folder: string, evidence: Evidence): Generator<Entry & {
    contents: Contents;
}>;
/** Data by the manifest's word, or by a database's own files. `mounted` paths may lie inside a database's folder. */
export declare function certainData({ path, isFolder }: Entry, evidence: Evidence, mounted: boolean): Contents | undefined;
export declare function hasServerMarker(folder: string, { disk, repo }: Pick<Evidence, "disk" | "repo">): boolean;
