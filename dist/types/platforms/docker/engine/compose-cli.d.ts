import type { Exit, OutputSink, Programs } from "../../../host/programs.js";
import type { ComposeModel } from "../../../isolation/model.js";
/** Where and how Compose runs. A model is fed back in the same setting that resolved it. */
export interface ComposeSetting {
    programs: Programs;
    cwd: string;
    /** The whole environment. */
    env: Record<string, string>;
    signal?: AbortSignal;
    /** Flags that go with every call, such as `--project-directory` and `--env-file`. */
    flags?: string[];
    /** Default: the plugin that `docker compose` would run. */
    command?: string[];
}
export interface ComposeCall {
    /** Defaults for the environment. */
    variables?: Record<string, string>;
    /** Compose starts at once, and gets the model when this resolves. If it rejects, so does the call. */
    after?: Promise<unknown>;
    onOutput?: OutputSink;
    timeoutMs?: number;
    signal?: AbortSignal;
}
export type ComposeExit = Exit & {
    stdout: string;
    stderr: string;
};
export declare class ComposeCli {
    readonly setting: ComposeSetting;
    constructor(setting: ComposeSetting);
    /** The model that these flags (`-f`, `-p`, `--profile`) resolve to. A `Failure` says what Compose objects to. */
    resolve(flags: string[], more?: {
        services?: string[];
        input?: string;
    }): Promise<ComposeModel>;
    /** Runs a command, such as `["create"]`, on a model. It goes in on stdin, since it holds secrets. */
    run(model: ComposeModel, args: string[], { after, ...options }?: ComposeCall): Promise<ComposeExit>;
    private call;
}
