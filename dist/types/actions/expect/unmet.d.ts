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
/** One rule of a JSON Schema that a value breaks. */
export interface SchemaFault {
    /** Where the rule is in the schema. */
    rule: string;
    at: string[];
    /** Such as "to be integer". */
    must: string;
    found: unknown;
}
export interface Schemas {
    faultsOf(schema: unknown, value: unknown): SchemaFault[];
}
export declare function listOf<T>(written: T | T[] | undefined): T[];
/** One thing asked of a reply, which `not` can ask the other way round. */
export interface Check {
    key: string;
    /** Undefined when there was nothing to look at, such as a missing field. It is then unmet either way. */
    holds: boolean | undefined;
    /** Called only for a failure. */
    tell(): {
        expected: string;
        denied: string;
        actual: string;
        unseen?: boolean;
    };
}
export declare function unmetAmong(checks: Check[], isNegated?: boolean): Unmet[];
