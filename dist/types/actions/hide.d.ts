import { type Scope } from "../manifest/template.js";
import { type Redactor } from "../secrets/redactor.js";
import type { Reply } from "./reply.js";
/** For `secret: true`. The reply is never shown, and what could be a token in it is masked wherever it turns up. */
export declare function hideReply(redactor: Redactor, reply: Reply): void;
/** The values that `readers` take from a secret step are masked even when they are short, or numbers. */
export declare function hideTaken(redactor: Redactor, step: string, scope: Scope, readers: unknown): void;
/** Credentials in the headers of a request. */
export declare function hideHeaders(redactor: Redactor, headers: Record<string, string>): void;
export declare function hideCookie(redactor: Redactor, pair: string): void;
