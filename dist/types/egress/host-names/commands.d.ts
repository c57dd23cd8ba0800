import type { RunContext } from "../../context.js";
import { type Engine } from "../../platforms/docker/engine/engine.js";
import type { Network } from "../../platforms/docker/engine/networks.js";
export interface NewContainer {
    extraHosts: string[];
    /** Names or ids. */
    networks: string[];
    service: string;
}
/** Does for the containers that a command makes what `routeHostNames` does for the stack's services. */
export declare class CommandRouters {
    private readonly context;
    private readonly engine;
    /** The address of each router, by its rules and network. Undefined where the name stays as it is. */
    private readonly routers;
    private readonly relays;
    constructor(context: RunContext, engine: Engine);
    /** Resolves to the container's extra hosts, with each name for the host pointed at a router. */
    route({ extraHosts, networks, service }: NewContainer): Promise<string[]>;
    /** Routers alone must not keep a command from removing its network. */
    leave(network: Network): Promise<void>;
    private start;
    /** No container reaches the loopback of a Linux host, so there this process carries the port, on the engine's bridge. */
    private placeOf;
}
