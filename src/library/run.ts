import { resolve } from "node:path";
import { loadManifest, manifestFromObject } from "../manifest/load.js";
import type { LoadedManifest, ProviderOptions } from "../manifest/loaded.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Provider } from "../providers/provider.js";
import type { RunResult } from "../result/schema.js";
import type { RunOptions } from "../run/options.js";

/** A manifest whose `launch` may have the keys of outside providers. */
type OpenManifest = Manifest & { phases: { launch?: Record<string, unknown> } };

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
export async function runManifest(
  manifest?: string | OpenManifest | LoadedManifest,
  { src, providers, ...options }: RunManifestOptions = {},
): Promise<RunResult> {
  const loaded = load(manifest, src === undefined ? undefined : resolve(src), providers);
  const { runWithRetries } = await import("../gate/pipeline/run.js");
  return (await runWithRetries(loaded, options)).result;
}

function load(
  manifest: string | Manifest | LoadedManifest | undefined,
  src: string | undefined,
  providers: ProviderOptions["providers"],
): LoadedManifest {
  if (typeof manifest !== "object") return loadManifest(manifest, { src, providers });
  if ("locate" in manifest)
    return { ...manifest, src: src ?? manifest.src, providers: providers ?? manifest.providers };
  return manifestFromObject(manifest, src ?? process.cwd(), { providers });
}
