import { type Stats } from "node:fs";
/** Undefined for anything but a regular file of up to `mostBytes` that this user may read. */
export declare function readSmallFile(path: string, mostBytes: number): Buffer | undefined;
/** For a file that testenv or a tool wrote. */
export declare function readJsonFile<T>(path: string): T;
/** Tells one writing of a file from the next, without reading it. */
export declare function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string;
/** For this user alone. Another process reads the old text or the new one, and never a part. */
export declare function replaceFile(path: string, text: string): void;
