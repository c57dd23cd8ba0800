/** Undefined for anything but a regular file of up to `mostBytes` that this user may read. */
export declare function readSmallFile(path: string, mostBytes: number): Buffer | undefined;
