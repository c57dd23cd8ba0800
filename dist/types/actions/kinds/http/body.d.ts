import { type Scope } from "../../../manifest/template.js";
import type { HttpInvoke } from "./declaration.js";
export interface Body {
    content: string | Buffer | Blob;
    type: string;
}
/** The body of a request, with the content type that it has unless `givenType` says otherwise. */
export declare function bodyOf(invoke: HttpInvoke, scope: Scope, workdir: string, givenType: string | undefined): Promise<Body | undefined>;
