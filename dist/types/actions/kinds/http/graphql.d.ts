import type { Call } from "../../call.js";
import { type Expecting, type Unmet } from "../../expect/unmet.js";
import type { HttpRequest } from "./request.js";
/** A subscription never ends, so its errors cannot be waited for. */
export type Operation = "subscription" | "finite";
/**
 * The errors of a GraphQL reply, each as its message and code; `unread` when it was too large to hold. In a reply's
 * place, `page` is HTML and `other` is anything else.
 */
export type GraphqlErrors = string[] | "unread" | "page" | "other";
/** Whether a request asks something in GraphQL. `operations` is that field of a file upload. */
export declare function operationOf(request: HttpRequest, operations: unknown): Promise<Operation | undefined>;
/** Whether a WebSocket message starts a GraphQL operation. */
export declare function isSubscribing(message: string): boolean;
/** Whether a success has to be a GraphQL reply. Where `expect` says what is in the body, that decides instead. */
export declare function needsReply({ method }: HttpRequest, { expect, also }: Call): boolean;
/** A reply or a batch of them. Relay's batches and Apollo's multipart messages wrap each in `payload`. */
export declare function isReply(value: unknown): boolean;
/** The errors in a reply, a batch of replies, or one message of a subscription or of `@defer`. */
export declare function errorsIn(reply: unknown): string[];
/** Judges `expect.error`. `errors` is undefined when no GraphQL was sent. */
export declare function unmetError(errors: GraphqlErrors | undefined, { expect, scope, show }: Expecting): Unmet[];
