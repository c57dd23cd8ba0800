import { type ComposeModel, type ComposeMount, type ComposeService } from "../model.js";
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
/** A service's binds, and the files of its configs and secrets, which Compose binds read-only. */
export declare function bindsOf(name: string, service: ComposeService, model: ComposeModel, facts: Facts): Bind[];
