import type { Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
import type { Stack } from "../provider.js";
import { type ResolvedCommand } from "./commands.js";
/** Runs the launch's commands as written, and lets the user's teardown run only while nothing is seen to be shared. */
export declare class Launch {
    private readonly context;
    private readonly before;
    private commands;
    private shares;
    private project;
    private report;
    /** `before` is undefined when no engine answers. */
    constructor(context: RunContext, before: Others | undefined, commands: ResolvedCommand[], shares: boolean);
    steps(run: () => Promise<void>): Promise<void>;
    start(): Promise<Stack>;
    /** Notes where a launch that failed left its containers, for their logs and for --keep. */
    salvage(error: unknown): Promise<never>;
    private open;
    private judge;
    /** Resolves a phase's plain commands again, now that their files and placeholders are final. */
    private prevent;
    private allowTeardown;
}
