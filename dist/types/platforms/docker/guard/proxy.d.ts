import type { Duplex } from "node:stream";
import type { RunContext } from "../../../context.js";
import type { Setting } from "./setting.js";
/** Carries the calls that `admit` lets pass to the engine, and their answers back. */
export declare class EngineProxy {
    private readonly context;
    private readonly options;
    private readonly server;
    private readonly agent;
    private readonly pending;
    private readonly dialled;
    private opening;
    constructor(context: RunContext, options: Pick<Setting, "socket" | "syncPorts">);
    accept(client: Duplex): void;
    close(): Promise<void>;
    private setting;
    private dial;
    private track;
    private forward;
    private carry;
    private upgrade;
    private fail;
    private answerTo;
}
