import type { RunContext } from "../../context.js";
import type { Cluster } from "../../platforms/kubernetes/cluster.js";
import type { Stack } from "../provider.js";
import type { Prepared } from "./prepare.js";
/** Creates the stages in turn. It waits for CRDs and hooks, and leaves the rest to `ready`. */
export declare function launch(context: RunContext, cluster: Cluster, { stages, originals, nodePorts, podSecurity, buildImages }: Prepared, { readyTimeoutMs }: {
    readyTimeoutMs: number;
}): Promise<Stack>;
