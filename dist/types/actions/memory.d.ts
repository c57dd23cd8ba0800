import type { Scope } from "../manifest/template.js";
import { Cookies } from "./http/cookies.js";
import type { Reply } from "./reply.js";
/** What later calls keep of earlier ones: values and cookies. */
export declare class Memory {
    scope: Scope;
    readonly cookies: Cookies;
    private own;
    /** It starts with what `shared` holds, and never changes that. */
    constructor(base: Scope, shared?: Memory);
    remember(name: string, reply: Reply): void;
}
