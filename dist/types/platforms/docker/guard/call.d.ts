import type { Readable } from "node:stream";
/** A request to the engine, read as the engine reads it. What is sent on is what this holds after the rules ran. */
export declare class Call {
    readonly method: string;
    body: Readable;
    /** Decoded, without the API version. */
    path: string;
    readonly query: URLSearchParams;
    /** It is for Podman's own API, which `path` does not show. */
    readonly isLibpod: boolean;
    private readonly version;
    private document;
    constructor(method: string, url: string, body: Readable);
    get url(): string;
    flag(name: string): boolean;
    /** The body, whose changes are sent on. `keys` are the ones that the caller reads. */
    json<T extends object>(...keys: (keyof T & string)[]): Promise<T>;
    /** The body that `json` read, as it now stands. */
    get rewritten(): string | undefined;
}
/** The engine matches keys whatever their case. This gives those that we read their usual spelling, in place. */
export declare function spell<T extends object>(object: T, ...keys: (keyof T & string)[]): T;
/** How a call that is not refused goes on. */
export interface Passage {
    /** The guard's own answer: JSON, bytes, or null for one with no content. The engine is not asked. */
    answer?: object | null;
    /** Edits an answer that is a JSON document. */
    edit?(text: string): string;
    /** Runs before each piece of a streamed answer is passed on. */
    hold?(chunk: Buffer): Promise<void>;
    /** Runs once the engine is done, before the client can tell. `tail` is the end of the answer. */
    after?(outcome: {
        ok: boolean;
        tail: string;
    }): Promise<void>;
}
