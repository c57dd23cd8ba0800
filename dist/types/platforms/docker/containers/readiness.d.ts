import type { RunInfo } from "../../../context.js";
import type { PublishedPort } from "../../../providers/layout.js";
import type { Container } from "../engine/container-types.js";
import { Waits } from "./waits.js";
import type { Watch } from "./watch.js";
/** What one stack's containers are awaited for, from the first start to the last port. */
export declare class Readiness {
    private readonly context;
    readonly watch: Watch;
    readonly waits: Waits;
    /** The services without which the launch went on. */
    readonly givenUp: Set<string>;
    private readonly health;
    private readonly passed;
    private readonly stoppedOnPurpose;
    private readonly said;
    constructor(context: RunInfo, watch: Watch);
    /** Throws when the container has ended badly, unless the stack can do without it. */
    assertAlive(id: string): Promise<void>;
    /** Whether the launch goes on after this failure of a container, should nothing wait for it. */
    canDoWithout(container: Container, error: unknown): boolean;
    /** Each container is checked once, however many wait for it. */
    healthy(container: Container): Promise<"healthy" | "exited">;
    /** For a container that has been started over: what was known of its last life no longer holds. */
    forget(id: string): void;
    /** While `work` stops these containers and starts them again, an end is no failure. Their health is checked anew. */
    whileStopped<T>(containers: Container[], work: () => Promise<T>): Promise<T>;
    /** True before the engine knows it, when its check passed early. */
    hasPassed(id: string): boolean;
    completed(container: Container): Promise<void>;
    /** Resolves when all of a service's replicas are ready. `ports` are the first one's. One that `serves` is expected to listen. */
    service(containers: Container[], ports: PublishedPort[], serves?: boolean): Promise<void>;
    /** For a container that was ready, and may have crashed while the others were awaited. */
    recovered(known: Container): Promise<void>;
    announce(service: string): void;
    /** Turns the failure of a service that is not required into a warning. */
    excuse(error: unknown): void;
    /** What `depends_on` asks of a container that has started. */
    condition(container: Container, condition: string, dependant: string): Promise<void>;
    private container;
    private settled;
    private isNews;
}
