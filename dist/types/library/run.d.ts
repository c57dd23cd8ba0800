import type { LoadedManifest, ProviderOptions } from "../manifest/loaded.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Provider } from "../providers/provider.js";
import type { RunResult } from "../result/schema.js";
import type { RunOptions } from "../run/options.js";
/** A manifest whose `launch` may have the keys of outside providers. */
type OpenManifest = Manifest & {
    phases: {
        launch?: Record<string, unknown>;
    };
};
export interface RunManifestOptions extends RunOptions, ProviderOptions<Provider> {
    /** `{src}`. Default: the folder that holds `.testenv`, or the current one for a manifest given as an object. */
    src?: string;
    /** Retries failed actions this many times, each on a fresh stack. */
    retries?: number;
}
/**
 * What `testenv run` does. A run that fails or is interrupted resolves too, with its verdict; only an invalid
 * manifest or invalid options reject. It prints nothing and installs no signal handler.
 */
export declare function runManifest(manifest?: string | OpenManifest | LoadedManifest, { src, providers, ...options }?: RunManifestOptions): Promise<RunResult>;
export {};
