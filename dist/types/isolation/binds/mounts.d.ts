import { type ComposeModel, type ComposeMount, type ComposeService, type ComposeVolume } from "../model.js";
import type { HostPath } from "../paths.js";
import type { Facts } from "../rule.js";
export interface Bind {
    name: string;
    service: ComposeService;
    mount: ComposeMount;
    /** As the model has it. */
    source: string;
    host: HostPath;
}
/** Every host path that a model hands to a container. */
export declare function hostPathsOf({ services, configs, secrets, volumes }: ComposeModel): string[];
/** The host folder of a volume that is a bind by another name. */
export declare function boundFolder({ driver_opts: { o, device } }: ComposeVolume): string | undefined;
/** The part of a volume's folder that this mount shows. */
export declare function subpathOf(folder: string, { volume }: ComposeMount): string;
/** A service's binds, and the files of its configs and secrets, which Compose binds read-only. */
export declare function bindsOf(name: string, service: ComposeService, model: ComposeModel, facts: Pick<Facts, "paths">): Bind[];
