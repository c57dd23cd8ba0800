import type { Discovered, DiscoveryContext } from "../provider.js";
/** A chart, else a kustomization, else plain manifests. It needs no cluster. */
export declare function discover(context: DiscoveryContext): Promise<Discovered | undefined>;
