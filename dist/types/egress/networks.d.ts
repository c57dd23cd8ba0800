import type { PlatformContext } from "../context.js";
import type { ComposeModel } from "../isolation/model.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import type { NetworkRequest } from "../platforms/docker/engine/networks.js";
/** The keys of the networks that some service is on. */
export declare function usedNetworks(model: ComposeModel): string[];
/** Made here and not by Compose, since each service must be created with the sidecar's or a router's address on them. */
export declare function createNetworks(engine: Engine, { labels }: PlatformContext, model: ComposeModel, keys: string[], more?: NetworkRequest[]): Promise<void>;
/** The sidecar starts first, so in a fixed subnet the engine could give it an address that a service has written down. */
export declare function sidecarAddress(model: ComposeModel, key: string, earlier?: number): string | undefined;
