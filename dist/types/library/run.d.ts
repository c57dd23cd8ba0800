import type { LoadedManifest } from "../manifest/problem.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { RunResult } from "../result/schema.js";
import type { RunOptions } from "../run/options.js";
export interface RunManifestOptions extends RunOptions {
    /** `{src}`. Default: the folder that holds `.testenv`, or the current one for a manifest given as an object. */
    src?: string;
    /** Retries failed actions this many times, each on a fresh stack. */
    retries?: number;
}
/**
 * What `testenv run` does. A run that fails or is interrupted resolves too, with its verdict; only an invalid
 * manifest or invalid options reject. It prints nothing and installs no signal handler.
 */
export declare function runManifest(manifest?: string | Manifest | LoadedManifest, { src, ...options }?: RunManifestOptions): Promise<RunResult>;
/** A manifest that is in no file. */
export declare function manifestFromObject(manifest: Manifest, src: string): LoadedManifest;
