import type { Expectation } from "../../manifest/schema/actions.js";
import type { Scope } from "../../manifest/template.js";
/** One expectation that does not hold. */
export interface Unmet {
    /** Goes into the signature, so it must not hold a value that changes from run to run. */
    key: string;
    expected: string;
    actual: string;
    /** We could not tell: the status is `error`. */
    unseen?: boolean;
}
export interface Expecting {
    /** As written: each rule fills the placeholders of its own key. */
    expect: Expectation;
    scope: Scope;
    /** A value as short, redacted JSON. */
    show(value: unknown): string;
}
export declare function listOf<T>(written: T | T[] | undefined): T[];
