import type { Api } from "../../../platforms/kubernetes/api.js";
import type { PodInspector } from "./inside.js";
import { type Inventory } from "./inventory.js";
import type { NamespaceWatch } from "./watch.js";
export interface RoutingParts {
    api: Api;
    namespace: string;
    inventory: Inventory;
    inspector: PodInspector;
    watch: NamespaceWatch;
    /** By pod, the ports on which it listens. */
    open: ReadonlyMap<string, number[]>;
}
/** Resolves when the Services lead to their pods from inside: when a pod shows it, or else when it must be so. */
export declare function routed(parts: RoutingParts, lastReadyAt: number): Promise<void>;
