import type { Credential } from "./protocol.js";
import { type Swaps } from "./swap.js";
/** The substitutions of one request and its response. */
export declare class Exchange {
    private readonly credentials;
    /** For the response: every form of each secret, back to its placeholder. */
    readonly inward: Swaps;
    constructor(credentials: Credential[]);
    /** For a request's body, escaped as its type needs. */
    outward(contentType?: string): Swaps;
    header(value: string): string;
}
