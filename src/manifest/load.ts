import { join } from "node:path";
import { type Checked, checkFile, checkGiven, checkText, findManifest, type LoadOptions } from "./check.js";
import type { Assembler } from "./examine.js";
import { type Files, filesAmong, filesOnDisk } from "./files.js";
import type { LoadedManifest, ProviderOptions, Sources } from "./loaded.js";
import { writeJson } from "./long-number.js";
import type { Manifest } from "./schema/manifest.js";
import { assemblerFor } from "./suite/index.js";
import { ManifestError } from "./validate.js";

export { type Checked, findManifest, type LoadOptions, manifestsIn, NoManifestError, srcOf } from "./check.js";
export { ManifestError };

interface Origin extends ProviderOptions {
  file: string;
  src: string;
  /** Where its other files come from. Default: the disk. */
  files?: Files;
}

export function loadManifest(given?: string, options: LoadOptions = {}): LoadedManifest {
  const { loaded, errors, source } = checkFile(findManifest(given, options.cwd), options, onDisk);
  if (!loaded) throw new ManifestError(errors, source);
  return loaded;
}

/** As `loadManifest`, but a manifest that is missing or invalid is an outcome and not an exception. */
export function checkManifest(given?: string, options: LoadOptions = {}): Checked {
  return checkGiven(given, options, onDisk);
}

/** For text that is not in that file, such as the base commit's manifest. */
export function parseManifest(text: string, where: Origin): LoadedManifest {
  const { loaded, errors, source } = checkText(text, where, assemblerFor(where.files ?? filesOnDisk(where.src)));
  if (!loaded) throw new ManifestError(errors, source);
  return loaded;
}

/** The manifest that was read from these sources, whatever has become of its files since. */
export function manifestFromSources(sources: Sources, where: Origin): LoadedManifest {
  const [text = ""] = sources.values();
  return parseManifest(text, { ...where, files: filesAmong([...sources.keys()], (path) => sources.get(path) ?? "") });
}

/** A manifest that is in no file. */
export function manifestFromObject(
  manifest: Manifest,
  src: string,
  { providers }: ProviderOptions = {},
): LoadedManifest {
  return parseManifest(writeJson(manifest, 2) ?? "", {
    file: join(src, ".testenv/inline.json"),
    src,
    providers,
  });
}

function onDisk(src: string): Assembler {
  return assemblerFor(filesOnDisk(src));
}
