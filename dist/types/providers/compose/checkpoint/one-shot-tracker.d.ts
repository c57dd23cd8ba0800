import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { StartOrder } from "../launch-order.js";
import { Neighbours } from "./neighbours.js";
import type { SavePoint } from "./save-point.js";
/** A launch at its save point. */
export interface Reached {
    servers: Container[];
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
    readonly unfinished: Set<string>;
    private readonly neighbours;
    private readonly callers;
    private readonly startsMs;
    private readonly addresses;
    private readonly finishes;
    constructor(order: StartOrder, savePoint: SavePoint, hasIpv6: boolean);
    /** Resolves when the one-shots have ended and the servers serve. */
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
    private running;
    private inspected;
}
