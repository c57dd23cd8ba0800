import type { RunContext } from "../../../context.js";
import type { GuardOptions } from "../../../platforms/guard.js";
import type { Answer, Call } from "./shim.js";
/** Turns the Compose commands of scripts, where they mean the stack, to the run's copy. */
export declare class ComposeCalls {
    private readonly folder;
    private readonly options;
    private readonly context;
    private readonly models;
    /** One model at a time, since each leases ports and makes copies. */
    private queue;
    constructor(context: RunContext, folder: string, options: GuardOptions);
    answer(call: Call): Promise<Answer>;
    close(): Promise<void>;
    private redirect;
    /** Compose cannot tell: behind the sidecar a service publishes nothing, and for a router it publishes twice. */
    private leasedPort;
}
