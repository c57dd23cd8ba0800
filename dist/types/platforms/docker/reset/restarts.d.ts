import type { RunContext } from "../../../context.js";
import type { Layout } from "../../../providers/layout.js";
import { type Network } from "../containers/network.js";
import type { Readiness } from "../containers/readiness.js";
import type { Container } from "../engine/container-types.js";
import { type Engine } from "../engine/engine.js";
import { type ResetState, type SavedContainer } from "./state.js";
export interface Project {
    context: RunContext;
    layout: Layout;
    readiness: Readiness;
    containers: Container[];
    /** The engine's clock. */
    now(): number;
    /** For each wait. */
    timeoutMs: number;
    /** The ends that this work causes are no crashes. */
    expectingEnds<T>(work: () => Promise<T>): Promise<T>;
}
/** By container name, why it has to restart. The first reason stands. */
export declare class RestartList extends Map<string, string> {
    add(name: string, why: string): void;
}
export interface Round {
    /** Default: it is killed. */
    stop?(container: Container): Promise<void>;
    /** Once all have stopped. */
    meanwhile?(): Promise<void>;
    /** Their layers stay as they are. */
    keepsLayers?: boolean;
    /** To run again, each in its turn. */
    oneShots?: string[];
}
/** Restarts a project's containers in rounds. Each round tells which of the others it has broken. */
export declare class Restarts {
    private readonly project;
    private readonly saved;
    readonly engine: Engine;
    readonly done: RestartList;
    /** As of the last round. */
    networks: Map<string, Network | undefined>;
    /** By name, which outlasts a container's replacement. */
    private readonly containers;
    /** The stack's own would give up at the first exit, and here some are expected. */
    private readonly waits;
    constructor(project: Project, saved: ResetState);
    /** Those that ran once the stack was ready. */
    get names(): string[];
    named(name: string): Container;
    savedOf(name: string): SavedContainer;
    isStore(name: string): boolean;
    hasGrown(name: string): Promise<boolean>;
    lookAtNetworks(): Promise<void>;
    /** Restarts these, and then whatever that breaks. */
    mend(broken: RestartList): Promise<void>;
    /** Resolves to those that it has broken. */
    round(wanted: RestartList, { stop, meanwhile, keepsLayers, oneShots }?: Round): Promise<RestartList>;
    private restoreLayers;
    /**
     * Stores first, then as at the launch. The engine hands out the lowest free address, so starting them one by one and
     * in that order most often gives each its old one. Each comes with its sidecars, which follow it at once: it is back
     * only when its network has all its ports again.
     */
    private startOrder;
    private start;
    private healthyIfAsked;
    private brokenBy;
    private needs;
    private joinersOf;
}
