import { basename, dirname } from "node:path";
import { UsageError } from "../errors.js";
import { defaultFiles, initCommand } from "../host/compose-files.js";
import { type LoadOptions, loadManifest, manifestFromObject, NoManifestError } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { inheritedEnvironment } from "./environment.js";

/** The manifest that `given` names or, where there is none, one that launches the folder's compose files. */
export function loadOrInfer(given: string | undefined, options: LoadOptions = {}): LoadedManifest {
  try {
    return loadManifest(given, options);
  } catch (error) {
    if (!(error instanceof NoManifestError) || error.folder === undefined) throw error;
    return { ...inferManifest(error.folder), providers: options.providers };
  }
}

/** A manifest that launches the compose files which Compose finds from this folder, and has no tests. */
export function inferManifest(folder: string): LoadedManifest {
  const [first] = defaultFiles(folder, inheritedEnvironment(process.env, []), []);
  if (first === undefined) {
    throw new UsageError(
      `${folder} has neither .testenv/manifest.yaml nor a compose file; name the stack's files: ${initCommand(folder)}`,
    );
  }
  // Compose looks upward for its files, but COMPOSE_FILE may name some anywhere.
  const src = `${folder}/`.startsWith(`${dirname(first)}/`) ? dirname(first) : folder;
  const test = { actions: [{ name: "none", skip: "there is no manifest with tests", invoke: { run: "true" } }] };
  const phases = { launch: { compose: true as const }, test };
  return { ...manifestFromObject({ apiVersion: "testenv/v1", repo: basename(src), phases }, src), inferred: true };
}
