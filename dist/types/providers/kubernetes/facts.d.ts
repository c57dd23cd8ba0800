import type { RunInfo } from "../../context.js";
import type { KubernetesOptions } from "./declaration.js";
import { type ClusterReader, type KubeObject } from "./objects.js";
import { type Facts } from "./rules/rule.js";
/** What the rules must know, given the objects that were rendered. */
export declare function gatherFacts({ loaded, place }: RunInfo, cluster: ClusterReader, rendering: Promise<KubeObject[]>, { share }: KubernetesOptions): Promise<Omit<Facts, "images">>;
