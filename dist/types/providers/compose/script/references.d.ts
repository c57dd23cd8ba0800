/** The compose files, and all that they `include` or `extends`. A broken one is for Compose to report. */
export declare function withReferences(files: string[]): Set<string>;
