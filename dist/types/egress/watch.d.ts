import type { RunContext } from "../context.js";
import type { Stack } from "../providers/provider.js";
import type { SidecarConfig } from "./sidecar/protocol.js";
export declare const SIDECAR_STOPPED = "the egress proxy has stopped, so the stack has no way out and no published ports";
/** One run's hold on the sidecar: its reports go to the journal for as long as it is open. */
export declare class SidecarWatch {
    private readonly context;
    private readonly channel;
    private readonly log;
    private stopRoster;
    private constructor();
    static open(context: RunContext, container: string): Promise<SidecarWatch>;
    configure(config: SidecarConfig): Promise<void>;
    /** For a sidecar that has its settings. */
    keepInformed(): Promise<SidecarWatch>;
    /** Puts all that the sidecar has seen so far in the journal. */
    flush(): Promise<void>;
    close(): void;
    /** The stack, with the sidecar as a part of it. */
    around(stack: Stack): Stack;
    private assertOpen;
    private endedMessage;
    private lastWords;
}
