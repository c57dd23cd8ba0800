import type { RunContext } from "../../../context.js";
import type { Renamed } from "../../../ownership/record.js";
import type { Call } from "./call.js";
import type { Setting } from "./setting.js";
/** A script knows the stack's things by the compose files' names. Like `localhost:P`, those lead to the copy. */
export declare function inCopy({ ledger }: RunContext, kind: keyof Renamed, name: string): string;
/** Only Compose can make the copy's network. Until it has, a script may make an external one under its own name. */
export declare function networkMeant({ context, engine }: Setting, name: string): Promise<string>;
export declare function renameInUrl(call: Call, setting: Setting): Promise<void>;
