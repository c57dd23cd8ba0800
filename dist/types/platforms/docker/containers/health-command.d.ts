import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
/** Our own runs of a container's health check, beside the engine's. */
export declare class HealthCommand {
    private readonly watch;
    private readonly container;
    runs: number;
    /** The run that has not ended yet. */
    underWay: Promise<boolean | undefined> | undefined;
    private hasShell;
    private waiting;
    private readonly argv;
    private readonly timeoutMs;
    constructor(watch: Watch, container: Container);
    /** Opens the next run's shell ahead, which takes longer than most checks do. It waits until `unwanted` aborts. */
    prepare(unwanted: AbortSignal): void;
    private readonly dismiss;
    /** Whether it passes; undefined when it outlasts its timeout. */
    run(): Promise<boolean | undefined>;
    /** Under a shell, where there is one, since only that lets us end a check that hangs. */
    private execute;
    private inShell;
    private openShell;
    private exec;
}
