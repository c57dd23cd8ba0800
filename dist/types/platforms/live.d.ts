import type { Exit, OutputSink } from "../host/programs.js";
import type { HostPort } from "../isolation/foreign.js";
/** The stack beside the run's. Where there is none, or its platform does not answer, the lists are empty. */
export interface LiveStack {
    /** Its projects that have something running. */
    projects: string[];
    /** Those too that are stopped, or down with a volume or network left. */
    allProjects: string[];
    /** Every host port that it publishes, or will take back when it starts again. */
    published: LivePort[];
    /** The numbers of `published`. */
    ports: ReadonlySet<number>;
    /** Where this process dials the ports that the platform publishes. */
    host?: string;
    /** The names of its running containers, by each of their own IP addresses. */
    hosts: Record<string, string>;
    /** Where this process dials a service's published port (its first, unless one is named). */
    address(service: string, containerPort?: number): {
        host: string;
        port: number;
    } | undefined;
    /** Runs a program in one of the service's containers. Undefined when none is running. */
    exec(service: string, request: LiveExec): Promise<Exit> | undefined;
}
export interface LivePort extends HostPort {
    project: string;
    service: string;
    /** The container's name. */
    container: string;
    running: boolean;
    /** In messages, for one that no container publishes. */
    holder?: string;
    /** Packet rules lead it to the live stack, with no listener to show for it. */
    isUnlisted?: boolean;
}
export interface LiveExec {
    argv: string[];
    env?: Record<string, string>;
    cwd?: string;
    signal: AbortSignal;
    onOutput?: OutputSink;
}
export declare const NO_LIVE_STACK: LiveStack;
