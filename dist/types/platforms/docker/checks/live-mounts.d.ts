import type { Entry } from "../../../checks/tree.js";
import type { PlatformContext } from "../../../context.js";
import type { Engine } from "../engine/engine.js";
import type { Snapshot } from "../live/snapshot.js";
export interface LiveMount {
    type: "volume" | "bind";
    source: string;
}
/** Where the live stack can write. A system folder, as a monitoring agent mounts it, is not its data. */
export declare function liveMounts({ containers, volumes }: Snapshot, moreBinds?: string[]): {
    mounts: LiveMount[];
    system: string[];
};
/**
 * Calls `read` for each mount that still exists. The files come from a helper that has them read-only:
 * asking the live container for them would block its execs, logs and health checks meanwhile.
 */
export declare function readMounts(context: PlatformContext, engine: Engine, wanted: LiveMount[], read: (mount: LiveMount, open: () => AsyncIterable<Entry>) => Promise<void>): Promise<void>;
