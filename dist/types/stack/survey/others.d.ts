import type { ContainerSummary } from "../../docker/container-types.js";
import type { Engine } from "../../docker/engine.js";
import type { Network } from "../../docker/networks.js";
import type { Volume } from "../../docker/volumes.js";
import { type HostPort, type Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
/** All that is on the engine at one moment. */
export interface Inventory {
    containers: ContainerSummary[];
    networks: Network[];
    volumes: Volume[];
}
export declare function readInventory(context: RunContext): Promise<Inventory>;
export declare function readTags(engine: Engine): Promise<Map<string, string>>;
/** What in the inventory is not the run's own. Tags are left to the caller: few stacks need that long list. */
export declare function othersOf(context: RunContext, inventory: Inventory): Promise<Others>;
export declare function nameOf({ Names, Id }: ContainerSummary): string;
/** Docker Desktop reports a host path as its own machine sees it. */
export declare function bindSource(source: string): string;
export declare function publishedPorts({ Ports }: ContainerSummary): (HostPort & {
    target: number;
})[];
