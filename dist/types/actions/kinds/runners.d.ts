import type { ActiveCall } from "../call.js";
import type { Reply } from "../reply.js";
import type { DeclaredKind } from "./declarations.js";
/** A kind's run.ts. */
interface Runner {
    run(invoke: object, active: ActiveCall): Promise<Reply>;
}
export declare function runnerOf(key: DeclaredKind["key"]): Promise<Runner>;
export {};
