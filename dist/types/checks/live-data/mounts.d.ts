import type { Engine } from "../../docker/engine.js";
import type { Snapshot } from "../../isolation/snapshot.js";
import type { RunContext } from "../../stack/context.js";
import type { Entry } from "../tree.js";
export interface LiveMount {
    type: "volume" | "bind";
    source: string;
}
/** Where the live stack can write. A system folder, as a monitoring agent mounts it, is not its data. */
export declare function liveMounts({ containers, volumes }: Snapshot): {
    mounts: LiveMount[];
    system: string[];
};
/**
 * Calls `read` for each mount that still exists. The files come from a helper that has them read-only:
 * asking the live container for them would block its execs, logs and health checks meanwhile.
 */
export declare function readMounts(context: RunContext, engine: Engine, wanted: LiveMount[], read: (mount: LiveMount, open: () => AsyncIterable<Entry>) => Promise<void>): Promise<void>;
