import type { RunInfo } from "../../../context.js";
import type { Crash } from "../../../providers/provider.js";
import type { Container } from "../engine/container-types.js";
import type { Watch } from "./watch.js";
/** Tells crashes from stops. Events say which an end was; a kept stack's file carries that to the next command. */
export declare class CrashCount {
    private readonly context;
    private readonly watch;
    private readonly file;
    private readonly resetsFile;
    private readonly missed;
    constructor(context: RunInfo, watch: Watch);
    /** What crashed on the way to being ready, and runs now or has ended well, is only a warning. */
    forgive(containers: Container[]): void;
    /** Looks for crashes that no event told of. A later end would hide them. */
    catchUp(containers: Container[]): Promise<void>;
    /** Those that were not found stopped on purpose. */
    unstopped(containers: Container[]): Container[];
    /** No end during `reset` is a crash, to any process that hears of it. One from before it still is. */
    around<T>(containers: Container[], now: () => number, reset: () => Promise<T>): Promise<T>;
    /** One that was restarted is reported once. One that stays down is reported each time. */
    collect(containers: Container[]): Promise<Crash[]>;
    private crashOf;
    private knownUntilMs;
    private lastKnownEndMs;
    private isOnPurpose;
    private starved;
    private read;
    private readResets;
    private saveResets;
    private save;
}
