import type { RunInfo } from "../context.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
export declare const HOST_NAME = "host.docker.internal";
/** The host, as a container could come upon it. */
export interface HostView {
    addresses: string[];
    /** Of all the engine's networks. */
    subnets: string[];
    /** What holds each host port, such as `container shop-db`. Stopped containers count. */
    livePorts: Map<number, string>;
}
export declare function viewHost(engine: Engine, context: RunInfo): Promise<HostView>;
