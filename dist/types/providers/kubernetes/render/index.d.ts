import type { RunContext } from "../../../context.js";
import { type KubernetesOptions } from "../declaration.js";
import type { ClusterReader } from "../objects.js";
import type { Rendered } from "./tools.js";
/** The objects that `kubectl apply` or `helm install` would make of the user's files. */
export declare function render(context: RunContext, options: KubernetesOptions, cluster: ClusterReader): Promise<Rendered>;
