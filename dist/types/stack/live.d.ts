import type { Engine } from "../docker/engine.js";
import { type LiveClues } from "../isolation/live-projects.js";
import type { RunContext } from "./context.js";
/** The stack beside ours. With no live stack running here, or no engine, `projects` is empty. */
export interface LiveStack {
    projects: string[];
    /** Every host port that it publishes. */
    ports: ReadonlySet<number>;
    /** Where this process dials a service's published port (its first, unless one is named). */
    address(service: string, containerPort?: number): {
        host: string;
        port: number;
    } | undefined;
    /** The id of a running container of the service. */
    container(service: string): string | undefined;
}
export declare function findLive(context: RunContext): Promise<LiveStack>;
export declare function liveClues({ loaded, place, ledger }: RunContext): LiveClues;
/** The run's client; undefined when no engine answers and the run needs none. */
export declare function optionalEngine(context: RunContext): Promise<Engine | undefined>;
