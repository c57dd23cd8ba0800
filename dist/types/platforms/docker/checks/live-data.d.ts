import type { LiveDataSearch } from "../../../checks/context.js";
import type { DockerCheckContext } from "./containers.js";
/** A finding for each volume and writable bind of the live stack. */
export declare function searchLiveData(needles: string[], check: DockerCheckContext): Promise<LiveDataSearch>;
