import type { Engine } from "../../../docker/engine.js";
import type { ComposeModel } from "../../../isolation/model.js";
import type { RunContext } from "../../context.js";
/** The keys of the networks that some service is on. */
export declare function usedNetworks(model: ComposeModel): string[];
/**
 * Made here and not by Compose, since each service must be created with the gate's address on them as its resolver.
 * `outer` is the gate's own, open one.
 */
export declare function createNetworks(engine: Engine, { labels }: RunContext, model: ComposeModel, outer: string): Promise<void>;
/** The gate starts first, so in a fixed subnet the engine could give it an address that a service has written down. */
export declare function gateAddress(model: ComposeModel, key: string): string | undefined;
