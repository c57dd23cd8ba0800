import type { RunContext } from "../../../../context.js";
import { type Program } from "../../../../host/programs.js";
import { type PortRoutes } from "../../../routes.js";
import type { Means } from "../means.js";
import { type Enclosure } from "./enclosure.js";
/**
 * A network for the run's commands, in which localhost is not the host's. Its relay and agent are on record, so they
 * last until release, and every process of the run uses the same pair.
 */
export declare class PrivateNetwork implements Means {
    private readonly context;
    private readonly enclosure;
    private client;
    private agent;
    private starting;
    /** Why it would not start. It is not tried again. */
    private failure;
    private readonly warned;
    /** Holds the path of the running network's folder. */
    private readonly pointer;
    constructor(context: RunContext, enclosure: Enclosure);
    describe({ forwards, denied }: PortRoutes): string;
    obstacle(): Promise<string | undefined>;
    probe(): Promise<string | undefined>;
    inUse(): boolean;
    open(routes: PortRoutes): Promise<string | undefined>;
    wrap(program: Program): Program;
    sync(): Promise<void>;
    close(): Promise<void>;
    private attachOrStart;
    private start;
    private connect;
}
