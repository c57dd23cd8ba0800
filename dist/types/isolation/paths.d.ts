/** What is at a host path that a model names. */
export interface HostPath {
    /** With symbolic links resolved, as far as the path exists. */
    real: string;
    kind: "file" | "folder" | "socket" | "device" | "missing";
    /** A container engine's socket that is this path or lies anywhere below it. */
    engineSocket?: string;
    /** Some other socket that is this path or lies near its top. */
    socket?: string;
}
/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export declare function within(path: string, folder: string): boolean;
/** A folder of the operating system, for which an empty stand-in would mean nothing. */
export declare function isSystemPath(path: string): boolean;
/** A device that keeps no state between the programs that open it. */
export declare function isHarmlessDevice(path: string): boolean;
/** As a user would write it, and the same in every checkout. */
export declare function shortPath(path: string, workdir: string): string;
