import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { StartOrder } from "../launch-order.js";
import { Neighbours } from "./neighbours.js";
import type { SavePoint } from "./save-point.js";
/** A launch at its save point. */
export interface Reached {
    servers: Container[];
    /** The one-shots' processes have ended. This rejects if one failed, which the engine may not have told yet. */
    succeeded: Promise<unknown>;
    neighbours: Neighbours;
    /** By server's container, the one-shots that talked to it. */
    callers: Map<string, string[]>;
    /** By one-shot, the `performance.now()` at which it was let start. */
    startsMs: Map<string, number>;
}
/** Follows a launch up to its save point, and notes which servers each one-shot talks to. */
export declare class OneShotTracker {
    private readonly order;
    private readonly savePoint;
    private readonly options;
    readonly unfinished: Set<string>;
    private readonly neighbours;
    private readonly callers;
    private readonly startsMs;
    private readonly completions;
    private readonly failed;
    private readonly addresses;
    private readonly finishes;
    constructor(order: StartOrder, savePoint: SavePoint, options: {
        hasIpv6: boolean;
        awaitsExitCodes: boolean;
    });
    /** Resolves when the one-shots have ended and the servers serve. Rejects as soon as one is known to have failed. */
    reached(): Promise<Reached>;
    /**
     * Call it before a service starts, and let it wait: a one-shot may get the address of those that it waited for,
     * whose neighbours must be known by then.
     */
    clear(name: string, after: string[]): Promise<void>;
    /**
     * A quick one-shot has ended, and lost its address, before the engine lets its container be inspected. The list waits
     * for no container. The network must not be asked: see `Networks.inspect`.
     */
    private catchAddresses;
    private finished;
    private follow;
    /** For a one-shot that has ended, and whose addresses were these. */
    private noteCalls;
    /** Those of the containers that have run since before the one-shot ended. */
    private addressesBeside;
    private running;
    private inspected;
}
