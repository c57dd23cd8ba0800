import type { RunContext } from "../../../context.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import type { Layout } from "../../layout.js";
import type { Prepared } from "../prepare.js";
import type { Inventory } from "./inventory.js";
/** Gives each port of each service one on loopback, and writes that down for the forwarder. */
export declare function layOut(context: RunContext, { pin }: Cluster, { members }: Inventory, nodePorts: Prepared["nodePorts"]): Promise<Layout>;
/** It is a process of its own, so that it serves a kept stack, and a test that blocks this one. Release ends it. */
export declare function startForwarder({ place, programs, environment }: RunContext): Promise<void>;
export declare function awaitForwarder(context: RunContext): Promise<void>;
