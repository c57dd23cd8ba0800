import { type LikelySecret } from "./likely.js";
import { type RedactingStream } from "./stream.js";
export type { RedactingStream };
/** A shorter value, such as `postgres`, cannot be told from ordinary text. */
export declare const SHORTEST_STRONG = 12;
/** Replaces every known form of every secret with `[redacted:NAME]`. Values can be added at any time in the run. */
export declare class Redactor {
    private readonly manifestText;
    /** By value, the name of each that `hide` was given. */
    readonly hidden: Map<string, string>;
    private readonly patterns;
    private readonly known;
    private readonly weak;
    private shortest;
    /** What the manifest spells out, such as an action's name, is in the repository for all to read. */
    constructor(manifestText?: string);
    /**
     * A declared secret: it is redacted, and streams report it in `found`. Returns false for a value of under four
     * bytes, which is left alone: masking every `1` would wreck the output and give the value away.
     */
    add(name: string, value: string): boolean;
    /** A value that only looks like a secret. It is never residue, and the more ordinary it looks the less is masked. */
    suspect({ name, value, looks }: LikelySecret): void;
    /** A value that the run came across, such as a cookie or a token: it is redacted, but is never residue. */
    hide(name: string, value: string): void;
    get isEmpty(): boolean;
    /** Whether this declared secret is too short for a sighting of it to prove anything. */
    isWeak(name: string): boolean;
    text(text: string): string;
    /** Redacts every string, number and key of foreign JSON, such as a response. */
    value<T>(value: T): T;
    /**
     * Redacts a RunResult, or a part of one such as an action or an event's payload, and keeps its shape:
     * a secret that happens to be `pass` or `test` changes no key, status or name.
     */
    result<T>(part: T, field?: string): T;
    /** For one stream of bytes: a secret that is split across chunks is still caught. */
    stream(): RedactingStream;
    /** Text that programs compare is redacted only when it holds a value that cannot be there by chance. */
    private name;
    private learn;
    private watch;
}
