import type { LoadedManifest } from "../../manifest/problem.js";
import type { PhaseResult, RunResult } from "../../result/schema.js";
import type { RunContext } from "../../stack/context.js";
import type { ExecRequest, Stack } from "../../stack/provider.js";
import { type Sample } from "./sample.js";
import type { Trial } from "./trial.js";
export interface Output {
    exitCode: number;
    timedOut: boolean;
    stdout: string;
    stderr: string;
}
export declare function loadSample(trial: Trial, sample: Sample): LoadedManifest;
/** One run of a sample, on the same spine as every other run. It is torn down at the end of the scenario. */
export declare class Specimen {
    private readonly started;
    readonly context: RunContext;
    private ending;
    private constructor();
    /** Resolves whether or not the stack became ready. */
    static attempt(trial: Trial, sample: Sample, loaded?: LoadedManifest): Promise<Specimen>;
    static launch(trial: Trial, sample: Sample, loaded?: LoadedManifest): Promise<Specimen>;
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
