import type { AgentHello, Denial, RelayRequest } from "./protocol.js";
/** A process's connection to a relay. It keeps the process alive only while an answer is due. */
export declare class RelayClient {
    readonly folder: string;
    private readonly socket;
    private readonly waiting;
    private constructor();
    /** Undefined when no relay answers in the folder. */
    static connect(folder: string, onDenied: (port: Denial) => void): Promise<RelayClient | undefined>;
    /** Undefined when the relay has gone. */
    ask(request: RelayRequest): Promise<AgentHello | undefined>;
    close(): void;
}
