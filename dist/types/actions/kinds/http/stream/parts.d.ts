import type { Expectation } from "../../../../manifest/schema/expect.js";
/** What keys such as `json` look at: all the text, each record of a body, or each message of a socket. */
export type Unit = "text" | "record" | "message";
/** An `expect`, divided by when each key can be judged. */
export interface Parts {
    /** About the call and not its body. */
    head: Expectation;
    /** Holds of all the text once it holds of its start. */
    text: Expectation;
    /** Must hold of one message. */
    some: Expectation;
    /** Can be judged only at the end. */
    whole: Expectation;
}
/** One thing under a `not`, which must hold of no message. `denied` is the same with its `not`. */
export interface Ban {
    banned: Expectation;
    denied: Expectation;
}
export declare function partsOf({ not, field, ...keys }: Expectation | undefined, unit: Unit): Parts & {
    bans: Ban[];
};
