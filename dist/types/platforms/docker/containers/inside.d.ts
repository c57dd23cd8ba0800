import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
/** What a running container's /proc shows. */
export interface Inside {
    /** Its first process, past any wrapper: a shell that has not yet handed over, a supervisor, or the program itself. */
    first: "script" | "supervisor" | "program";
    /** That process's name. */
    program: string;
    /** TCP ports that other containers can reach. */
    ports: Set<number>;
    /** TCP ports on loopback only. */
    privatePorts: Set<number>;
    unixSocket: boolean;
    /** Whether it has an established TCP connection. */
    connected: boolean;
    /** Whether it still holds one that the other side has closed. */
    holdsClosed: boolean;
}
/** `text` is the first process's command line, followed by the tables tcp, tcp6 and unix, as `cat` prints them. */
export declare function parseInside(text: string): Inside;
/** A second one may be another program's. */
export declare function hasOneListenerAtMost({ ports, privatePorts, unixSocket }: Inside): boolean;
/** A server's port among those of its network, where a sidecar may listen too. */
export declare function ownPort(ports: Iterable<number>, usual: number): number;
/** Looks into one container: through this machine's /proc where it runs here, else by running `cat` in it. */
export declare class ProcInspector {
    private readonly engine;
    private tables;
    private hasCat;
    /** The process that tells what runs there: the first, or the child of a wrapper. */
    private main;
    private failingSince;
    constructor(engine: Engine);
    /** Whether looking is nearly free. A pid from another machine or namespace may be anyone's, hence the id. */
    isNear({ Id, State }: Container): boolean;
    /** `blind` when there is no way to look; undefined when only this look failed. */
    look(container: Container, signal: AbortSignal): Promise<Inside | "blind" | undefined>;
    private fromHost;
    private byExec;
}
