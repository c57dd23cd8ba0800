import type { RunContext } from "../context.js";
import type { LiveStack } from "../platforms/live.js";
import type { Stack } from "../providers/provider.js";
/** What calls can reach. */
export interface Stacks {
    /** Absent before launch, and when no selected action needs it. */
    stack(): Stack | undefined;
    /** Looked up once, when first asked for. */
    live(): Promise<LiveStack>;
}
/** What a kind keeps open between calls, such as connections or sessions. */
interface Client {
    close(): Promise<void>;
}
/** What all calls of one run share. */
export interface Caller {
    readonly context: RunContext;
    readonly stacks: Stacks;
    /** Told each value that a call has given the redactor, before it is sent on. */
    onHidden?: (value: string, name: string) => void;
    /** The run's one instance of this class, made when first asked for. */
    client<Made extends Client>(type: new (caller: Caller) => Made): Made;
    /** Closes the clients' connections. A later call, such as one of teardown's checks, opens new ones. */
    close(): Promise<void>;
}
export declare function openCaller(context: RunContext, stacks: Stacks): Caller;
export {};
