import type { RunInfo } from "../../../context.js";
import type { Forward } from "../../routes.js";
type Variables = Readonly<Record<string, string>>;
/**
 * The variables that name a forwarded port, with the copy's in its place. Those of `.env` files are among them, since
 * the libraries that read such files leave alone a variable that is set already.
 */
export declare function movedVariables(env: Variables, folders: string[], forwards: Forward[]): Variables;
/** Where the stack's own `.env` may be. */
export declare function stackFolders({ loaded, place }: RunInfo): string[];
export {};
