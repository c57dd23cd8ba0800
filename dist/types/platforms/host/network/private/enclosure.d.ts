import type { RunInfo } from "../../../../context.js";
import { type Program } from "../../../../host/programs.js";
import type { AgentHello } from "./protocol.js";
import type { Tools } from "./setup.js";
/** What holds a private network: a namespace of our own making, or a container. */
export interface Enclosure {
    /** Such as `a network namespace`. */
    name: string;
    /** Whether its agent starts the commands. */
    spawns: boolean;
    obstacle(): Promise<string | undefined>;
    /** Finds out what only trying shows, and leaves nothing. */
    probe?(): Promise<string | undefined>;
    /** Starts the agent for the network's folder. Commands find the `hidden` folders empty. */
    start(folder: string, hidden: string[]): Promise<StartedAgent>;
    wrap(program: Program, folder: string, agent: AgentHello): Program;
}
export interface StartedAgent {
    /** What it printed, once it has ended. */
    lastWords(): Promise<string | undefined>;
    remove(): Promise<unknown>;
}
export declare function networkProgram(role: "relay" | "agent", folder: string): string[];
/** For our own programs: no secrets and no `NODE_OPTIONS`. An ordinary user's PATH often lacks sbin. */
export declare function toolEnvironment(context: RunInfo): Record<string, string>;
/** The paths of the tools that every private network needs and of one more, or an obstacle. */
export declare function findTools<Name extends string>(context: RunInfo, more: Name): (Tools & Record<Name, string>) | string;
