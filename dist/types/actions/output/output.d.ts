import type { RunContext } from "../../context.js";
/** Output up to this size is held whole. Past it, only `contains` can be answered. */
export declare const WHOLE_MIB = 32;
export interface Wanted {
    /** The texts that `contains` will ask for. */
    needles: readonly string[];
    /** Whether a signature may be needed. */
    digest: boolean;
}
/** A response body, or one stream of a command. Small output costs nothing until it is asked about. */
export declare class Output {
    private readonly context;
    private readonly wanted;
    private readonly chunks;
    private overflow;
    private decoded;
    private ended;
    private follower;
    /** How many of `chunks` were joined from smaller ones. */
    private joined;
    size: number;
    constructor(context: RunContext, wanted: Wanted);
    push(chunk: Buffer): void;
    /** Calls back with what is held, and then with each chunk as it comes. */
    follow(follower: (chunk: Buffer) => void): void;
    get isWhole(): boolean;
    /** All of it, unredacted; undefined when it was too large to hold. */
    get text(): string | undefined;
    includes(needle: string): boolean;
    /** Redacted, with the middle of long output left out. */
    kept(): Buffer;
    secrets(): ReadonlySet<string>;
    digest(): string | undefined;
    private hold;
    private pass;
    /** Held output is read anew each time, since the redactor may have learnt more secrets. */
    private headTail;
}
