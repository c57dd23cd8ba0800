import { type Scope } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import type { Reply } from "../../reply.js";
import type { HttpInvoke } from "./declaration.js";
export declare function run(invoke: HttpInvoke, active: ActiveCall): Promise<Reply>;
/** Fills in headers, with lower-case names. Credentials in the URL become the Authorization header. */
export declare function headersFor(url: URL, templates: Record<string, string> | undefined, scope: Scope): Record<string, string>;
