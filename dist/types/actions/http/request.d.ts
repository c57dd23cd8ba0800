import type { HttpInvoke } from "../../manifest/schema/actions.js";
import { type Scope } from "../../manifest/template.js";
import type { Exchange } from "../call.js";
import { Reply } from "../reply.js";
export declare function sendRequest(invoke: HttpInvoke, exchange: Exchange): Promise<Reply>;
/** Fills in headers, with lower-case names. Credentials in the URL become the Authorization header. */
export declare function headersFor(url: URL, templates: Record<string, string> | undefined, scope: Scope): Record<string, string>;
