import type { RunContext } from "../../context.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Readiness } from "../../platforms/docker/containers/readiness.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import type { Creation } from "./launch-creation.js";
/** A part in the launch for a checkpoint that is restored or saved. */
export interface CheckpointHooks {
    /** The one-shots that are not to run. */
    readonly skipped: string[];
    beforeCreate(): Promise<void>;
    /** Resolves when a service may start, as far as the checkpoint goes. */
    hold(service: string, containers: Container[]): Promise<void>;
    /** Runs beside the starts. It ends soon after the watch is closed. */
    run(order: StartOrder): Promise<void>;
    /** The stack is ready, and no test has run. */
    onReady(isSound: boolean): Promise<void>;
    /** If the checkpoint may have caused this failure, undoes the launch and resolves to true. */
    startOver(error: unknown): Promise<boolean>;
}
interface Launch {
    context: RunContext;
    cli: ComposeCli;
    model: ComposeModel;
    dormant: Set<string>;
    creation: Creation;
    readiness: Readiness;
    checkpoint?: CheckpointHooks;
}
/** Starts each service the moment that its own dependencies allow it. */
export declare class StartOrder {
    private readonly launch;
    readonly readiness: Readiness;
    private readonly creations;
    private readonly starts;
    private readonly preparations;
    private readonly preparable;
    constructor(launch: Launch);
    /** Resolves when all have started. */
    all(): Promise<void>;
    created(name: string): Promise<Container[]>;
    /** Resolves to no container for a service that is not to run. */
    started(name: string): Promise<Container[]>;
    private startWhenAllowed;
    /** Resolves when little of a service's start is left to do. Its dependencies come first, since they are awaited. */
    private prepared;
    private met;
}
export {};
