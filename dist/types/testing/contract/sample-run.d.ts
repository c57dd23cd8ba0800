import type { RunContext } from "../../context.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { ExecRequest, Stack } from "../../providers/provider.js";
import type { PhaseResult, RunResult } from "../../result/schema.js";
import { type Sample } from "./sample.js";
import type { Suite } from "./suite.js";
export interface Output {
    exitCode: number;
    timedOut: boolean;
    stdout: string;
    stderr: string;
}
export declare function loadSample(suite: Suite, sample: Sample): LoadedManifest;
/** One run of a sample, by the same code as every other run. It is torn down at the end of the scenario. */
export declare class SampleRun {
    private readonly started;
    readonly context: RunContext;
    private ending;
    private constructor();
    /** Resolves whether or not the stack became ready. */
    static attempt(suite: Suite, sample: Sample, loaded?: LoadedManifest): Promise<SampleRun>;
    static launch(suite: Suite, sample: Sample, loaded?: LoadedManifest): Promise<SampleRun>;
    get stack(): Stack;
    /** The first phase that did not pass. */
    get problem(): PhaseResult | undefined;
    exec(service: string, request: ExecRequest): Promise<Output>;
    /** What the script printed. A script that fails prints nothing of use, which is for the row to judge. */
    sh(service: string, script: string): Promise<string>;
    /** What the service's published port says to `GET /slot`, at the first try. */
    ask(service: string): Promise<string>;
    end(): Promise<RunResult>;
}
export declare function describe(phase: PhaseResult | undefined): string;
