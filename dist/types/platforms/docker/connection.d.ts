import type { Ledger, OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Engine } from "./engine/engine.js";
export declare const DOCKER = "docker";
/** The process's one client. Rejects with `EngineUnreachableError` when no engine answers. */
export declare function engineOf({ connections }: {
    connections: Connections;
}): Promise<Engine>;
/** The same; undefined when no engine answers and the run needs none. */
export declare function optionalEngine(context: {
    connections: Connections;
    ledger: Ledger;
}): Promise<Engine | undefined>;
/** Whether the run may have made something on the engine. */
export declare function usesEngine({ platforms }: OwnedResources): boolean;
/** Until the record says that the run uses the engine, release removes nothing there. */
export declare function recordEngineUse(ledger: Ledger, uses?: boolean): void;
