import type { RunContext } from "../context.js";
import type { ProviderOptions } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { ActionResult, RunResult } from "../result/schema.js";
import type { RunOptions } from "../run/options.js";
export type ManifestOverrides = Partial<Omit<Manifest, "phases">> & {
    phases?: Partial<Manifest["phases"]>;
};
/** A valid manifest with one passing action. A phase that is given replaces that phase only. */
export declare function createManifest({ phases, ...overrides }?: ManifestOverrides): Manifest;
export declare function createAction(overrides?: Partial<Action>): Action;
export declare function createActionResult(overrides?: Partial<ActionResult>): ActionResult;
/** A valid `regression` result. Unless they are given, its verdict and test phase follow from its actions. */
export declare function createRunResult(overrides?: Partial<RunResult>): RunResult;
export interface ContextOverrides extends Pick<RunOptions, "profile" | "params" | "slot" | "env" | "signal" | "onEvent">, ProviderOptions {
    manifest?: ManifestOverrides;
    /** Default: a new temp folder. */
    src?: string;
}
/** The context that a provider gets in a real run, on real folders. Disposing of it releases all that was made through it. */
export declare function createProviderContext({ manifest, src, providers, ...options }?: ContextOverrides): Promise<RunContext & AsyncDisposable>;
