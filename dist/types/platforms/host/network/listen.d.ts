import type { RunContext } from "../../../context.js";
import { type DeniedPort, type Forward, type Port, type PortRoutes } from "../../routes.js";
import type { Means } from "./means.js";
/** Listens on the compose files' own ports: all of them or none, and only where there is nothing live to deny. */
export declare function listenMeans(context: RunContext): Means;
/** Until the copy is launched nothing leads to it, and the compose files' ports may lead to another run's. */
export declare function heldByOtherRuns(context: RunContext, forwards: Forward[]): Promise<DeniedPort[]>;
export declare function heldPhrase({ port }: Port, denied: PortRoutes["denied"]): string;
export declare function portList(ports: Port[]): string;
/** This process's listeners on the host's loopback, each of which leads to the copy. */
export declare class Relays {
    private inForce;
    private readonly ports;
    /** Asks the system's table, since on macOS a bind to 127.0.0.1 succeeds beside a wildcard listener and takes its clients. */
    heldByOthers<T extends Port & Pick<DeniedPort, "isUnlisted">>(ports: T[]): Promise<T[]>;
    has(port: Port): boolean;
    /** All or none. The lowest goes first, so of two runs that start together one gets all. */
    openAll(forwards: Forward[]): Promise<string | undefined>;
    /** Resolves to the ports that others hold. One that only root may have just stays closed. */
    openFree(forwards: Forward[]): Promise<Port[]>;
    /** Takes up the services that a running script has started. */
    follow(context: RunContext): Promise<void>;
    /** Resolves to why the port cannot be had, if so. */
    private open;
    close(): void;
}
