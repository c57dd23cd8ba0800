import { type Expecting, type Unmet } from "../../expect/unmet.js";
import type { HttpRequest } from "./request.js";
/** A subscription never ends, so its errors cannot be waited for. */
export type Operation = "subscription" | "finite";
/** The errors of a GraphQL reply, each as its message and code; `unread` when it was too large to hold; `page` for HTML. */
export type GraphqlErrors = string[] | "unread" | "page";
/** Whether a request asks something in GraphQL. `operations` is that field of a file upload. */
export declare function operationOf(request: HttpRequest, operations: unknown): Promise<Operation | undefined>;
/** Whether a WebSocket message starts a GraphQL operation. */
export declare function isSubscribing(message: string): boolean;
/** The errors in a reply, a batch of replies, or one message of a subscription or of `@defer`. */
export declare function errorsIn(reply: unknown): string[];
/** Judges `expect.error`. `errors` is undefined when no GraphQL was sent. */
export declare function unmetError(errors: GraphqlErrors | undefined, { expect, scope, show }: Expecting): Unmet[];
