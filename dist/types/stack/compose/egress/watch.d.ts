import type { GateConfig } from "../../../sidecar/protocol.js";
import type { RunContext } from "../../context.js";
import type { Stack } from "../../provider.js";
export declare const GATE_STOPPED = "the egress gate has stopped, so the stack has no way out and no published ports";
/** One run's hold on the gate: its reports go to the journal for as long as it is open. */
export declare class GateWatch {
    private readonly context;
    private readonly channel;
    private readonly log;
    private constructor();
    static open(context: RunContext, container: string): Promise<GateWatch>;
    configure(config: GateConfig): Promise<void>;
    /** Puts all that the gate has seen so far in the journal. */
    flush(): Promise<void>;
    close(): void;
    /** The stack, with the gate as a part of it. */
    around(stack: Stack): Stack;
    private assertOpen;
    private endedMessage;
    private lastWords;
}
