import type { RunContext } from "../../../context.js";
import type { CommandRouters } from "../../../egress/host-names/commands.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import type { Engine } from "../engine/engine.js";
import type { ImageWork } from "./image-work.js";
import type { Owners } from "./owners.js";
/** What the routes work with. */
export interface Setting {
    context: RunContext;
    engine: Engine;
    owners: Owners;
    images: ImageWork;
    /** The guard's own path. */
    socket: string;
    liveData(): Promise<UsedPath[]>;
    /** Whether a container can be given that path. */
    engineSeesGuard(): Promise<boolean>;
    syncPorts(): Promise<void>;
    routers(): Promise<CommandRouters>;
}
