import type { Container } from "../../docker/container-types.js";
import type { RunContext } from "../context.js";
import type { PublishedPort } from "../provider.js";
import { Waits } from "./waits.js";
import type { Watch } from "./watch.js";
/** What one stack's containers are awaited for, from the first start to the last port. */
export declare class Readiness {
    private readonly context;
    readonly watch: Watch;
    readonly waits: Waits;
    private readonly health;
    private readonly passed;
    private readonly said;
    constructor(context: RunContext, watch: Watch);
    /** Throws when the container has ended badly, unless the stack can do without it. */
    assertAlive(id: string): Promise<void>;
    /** Each container is checked once, however many wait for it. */
    healthy(container: Container): Promise<"healthy" | "exited">;
    /** True before the engine knows it, when its check passed early. */
    hasPassed(id: string): boolean;
    completed(container: Container): Promise<void>;
    /** Resolves when all of a service's replicas are ready. `ports` are the first one's. */
    service(containers: Container[], ports: PublishedPort[]): Promise<void>;
    announce(service: string): void;
    wasReady(service: string): boolean;
    /** Turns the failure of a service that is not required into a warning. */
    excuse(error: unknown): void;
    /** What `depends_on` asks of a container that has started. */
    condition(container: Container, condition: string, dependant: string): Promise<void>;
    private container;
    private settled;
    private isNews;
}
