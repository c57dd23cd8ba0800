import { join, resolve } from "node:path";
import { loadManifest, parseManifest } from "../manifest/load.js";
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
export async function runManifest(
  manifest?: string | Manifest | LoadedManifest,
  { src, ...options }: RunManifestOptions = {},
): Promise<RunResult> {
  const loaded = load(manifest, src === undefined ? undefined : resolve(src));
  const { runWithRetries } = await import("../gate/pipeline/run.js");
  return (await runWithRetries(loaded, options)).result;
}

function load(manifest: string | Manifest | LoadedManifest | undefined, src: string | undefined): LoadedManifest {
  if (typeof manifest !== "object") return loadManifest(manifest, { src });
  if ("locate" in manifest) return { ...manifest, src: src ?? manifest.src };
  return manifestFromObject(manifest, src ?? process.cwd());
}

/** A manifest that is in no file. */
export function manifestFromObject(manifest: Manifest, src: string): LoadedManifest {
  return parseManifest(JSON.stringify(manifest, undefined, 2), { file: join(src, ".testenv/inline.json"), src });
}
