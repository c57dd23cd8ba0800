import type { RunContext } from "../../../context.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import { type LiveStack } from "../../live.js";
import { type LiveClues } from "./projects.js";
import type { Snapshot } from "./snapshot.js";
/** Looks afresh on each call, and needs no plan. */
export declare function findLive(context: RunContext): Promise<LiveStack>;
/** The host paths that hold the live stack's data, whether it is running, stopped or down. */
export declare function liveDataPaths(context: RunContext): Promise<UsedPath[]>;
/** What is known of the live stack without reading anything. */
export declare function liveClues({ loaded, place, ledger }: RunContext): LiveClues;
/** Asks git and Compose too, but only when the engine has a project that `liveClues` leaves open. */
export declare function gatherClues(context: RunContext, engine: Snapshot): Promise<LiveClues>;
