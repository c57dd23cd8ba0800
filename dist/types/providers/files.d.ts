import type { Stack } from "./provider.js";
export declare function fetchFiles(stack: Stack, service: string, wanted: {
    globs: string[];
    into: string;
}): Promise<void>;
