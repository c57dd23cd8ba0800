import { type Scope } from "../manifest/template.js";
import type { Caller } from "./caller.js";
import type { Reply } from "./reply.js";
type Hider = Pick<Caller, "context" | "onHidden">;
/** For `secret: true`. The reply is never shown, and what could be a token in it is masked wherever it turns up. */
export declare function hideReply(caller: Hider, reply: Reply): void;
/** The values that `readers` take from a secret step are masked even when they are short, or numbers. */
export declare function hideTaken(caller: Hider, step: string, scope: Scope, readers: unknown): void;
/** Credentials in the headers of a request. */
export declare function hideHeaders(caller: Hider, headers: Record<string, string>): void;
export declare function hideCookies(caller: Hider, pairs: string[]): void;
export {};
