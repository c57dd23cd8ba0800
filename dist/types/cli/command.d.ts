import type { RunClass } from "../result/schema.js";
/** A command's module exports one of these as `command`. It resolves to the exit code. */
export type Command<Flags = object> = (operands: string[], flags: Flags & {
    json?: boolean;
}) => Promise<number>;
export interface PlaceFlags {
    profile?: string;
    slot?: string;
    src?: string;
    workdir?: string;
    param?: Record<string, string>;
}
export interface RunFlags extends PlaceFlags {
    runClass?: RunClass;
    commit?: string;
    branch?: string;
    output?: string;
    only?: string[];
    tag?: string[];
    /** False with --no-stack. */
    stack?: boolean;
    shard?: {
        index: number;
        total: number;
    };
    retries?: number;
    concurrency?: number;
    events?: string;
    fresh?: boolean;
    keep?: boolean;
    watch?: boolean;
    keepFor?: number;
    /** The words after `--`. */
    command?: string[];
    /** False with --no-isolate. */
    isolate?: boolean;
    json?: boolean;
}
export declare function printJson(value: unknown): void;
