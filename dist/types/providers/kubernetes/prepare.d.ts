import type { RunContext } from "../../context.js";
import type { UsedImage } from "../../result/schema.js";
import type { Plan, Sources } from "../provider.js";
import { type ClusterReader, type KubeObject, type Stage } from "./objects.js";
import type { Draft } from "./rules/rule.js";
/** The user's files as the objects to create. */
export interface Prepared extends Pick<Plan, "changes" | "refusals" | "separation" | "objects"> {
    /** They hold secrets. */
    stages: Stage[];
    /** What the stages lack or have in another form, as the files have it. It holds secrets too. */
    originals: KubeObject[];
    /** The namespaces that the files name, where the live stack is likely to be. */
    ownNamespaces: string[];
    nodePorts: Draft["nodePorts"];
    /** The Pod Security level that the run's namespace can enforce. */
    podSecurity: "baseline" | "privileged";
    /** Builds the images of `build` and brings them to the nodes. It comes before the first stage. */
    buildImages(): Promise<UsedImage[]>;
    sources(): Promise<Sources>;
}
export declare function prepare(context: RunContext, cluster: ClusterReader): Promise<Prepared>;
