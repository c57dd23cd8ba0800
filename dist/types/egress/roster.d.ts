import type { RunInfo } from "../context.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import type { Channel } from "./channel.js";
/**
 * Podman's resolver is the host's address on a network, so a closed network has none, and the sidecar is the stack's.
 * This keeps it told of the containers' addresses. Resolves to the function that ends that.
 */
export declare function keepRoster({ place }: RunInfo, engine: Engine, channel: Channel): Promise<() => void>;
