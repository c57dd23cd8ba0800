import type { PlatformContext } from "../../context.js";
import { type ForeignResources, type HostPort, type UsedPath } from "../../isolation/foreign.js";
import type { ContainerSummary } from "./engine/container-types.js";
import type { Engine } from "./engine/engine.js";
import type { Network } from "./engine/networks.js";
import type { Volume } from "./engine/volumes.js";
/** All that is on the engine at one moment. */
export interface Inventory {
    containers: ContainerSummary[];
    networks: Network[];
    volumes: Volume[];
}
export declare function readInventory(context: PlatformContext): Promise<Inventory>;
export declare function readTags(engine: Engine): Promise<Map<string, string>>;
/** What in the inventory is not the run's own. Tags are left to the caller: few stacks need that long list. */
export declare function foreignResources(context: PlatformContext, inventory: Inventory): Promise<ForeignResources>;
export declare function nameOf({ Names, Id }: ContainerSummary): string;
/** Docker Desktop reports a host path as its own machine sees it. */
export declare function hostPathOf(source: string): string;
export declare function bindSource(source: string): string;
export declare function publishedPorts({ Ports }: ContainerSummary): (HostPort & {
    target: number;
})[];
/** The list shows no ports for a stopped or restarting container, which will want them back. */
export declare function portsOf(engine: Engine, container: ContainerSummary): Promise<HostPort[]>;
export declare function bindsOf(container: ContainerSummary): UsedPath[];
export declare function deviceOf({ Name, Options }: Volume): UsedPath[];
export declare function liveData({ loaded, scope, place }: PlatformContext): UsedPath[];
