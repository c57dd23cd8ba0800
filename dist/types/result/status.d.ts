import type { Status } from "./schema.js";
/** Something was seen to be wrong, or could not be seen. */
export declare function isFailure(status: Status): status is "fail" | "error";
/** Something seen to be wrong outranks something unseen. */
export declare function worst(statuses: Status[]): Status;
