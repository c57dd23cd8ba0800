import { Failure } from "../errors.js";
/** A request got no answer. Asking again may help. */
export declare class NoAnswer extends Error {
    /** `unreachable`: no connection was made. `broken`: it closed early, or the answer was malformed. */
    readonly kind: "unreachable" | "broken" | "timeout";
    readonly name = "NoAnswer";
    constructor(message: string, 
    /** `unreachable`: no connection was made. `broken`: it closed early, or the answer was malformed. */
    kind: "unreachable" | "broken" | "timeout", options?: ErrorOptions);
}
/** No server lists the tool. One that is still starting may do so later. */
export declare class UnknownTool extends Failure {
}
/** The request could have disturbed the live stack, and was not sent. */
export declare class LiveRefusal extends Failure {
}
/** The call is aimed at the live stack, and there is none here. */
export declare class NoLiveStack extends Error {
    readonly name = "NoLiveStack";
}
