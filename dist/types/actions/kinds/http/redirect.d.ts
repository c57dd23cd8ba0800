import type { TargetContext } from "../../targets.js";
import type { Head } from "./reply.js";
import { type HttpRequest } from "./request.js";
/** Where a response redirects to, if it does. */
export declare function locationOf({ status, headers }: Head): string | undefined;
/** The request that follows `last`, as curl and browsers make it. `first` is the one that the user wrote. */
export declare function redirected(from: TargetContext, { first, last }: {
    first: HttpRequest;
    last: HttpRequest;
}, status: number, location: string): Promise<HttpRequest>;
