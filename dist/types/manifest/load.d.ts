import { type Checked, type LoadOptions } from "./check.js";
import { type Files } from "./files.js";
import type { LoadedManifest, ProviderOptions, Sources } from "./loaded.js";
import type { Manifest } from "./schema/manifest.js";
import { ManifestError } from "./validate.js";
export { type Checked, findManifest, type LoadOptions, manifestsIn, NoManifestError, srcOf } from "./check.js";
export { ManifestError };
interface Origin extends ProviderOptions {
    file: string;
    src: string;
    /** Where its other files come from. Default: the disk. */
    files?: Files;
}
export declare function loadManifest(given?: string, options?: LoadOptions): LoadedManifest;
/** As `loadManifest`, but a manifest that is missing or invalid is an outcome and not an exception. */
export declare function checkManifest(given?: string, options?: LoadOptions): Checked;
/** For text that is not in that file, such as the base commit's manifest. */
export declare function parseManifest(text: string, where: Origin): LoadedManifest;
/** The manifest that was read from these sources, whatever has become of its files since. */
export declare function manifestFromSources(sources: Sources, where: Origin): LoadedManifest;
/** A manifest that is in no file. */
export declare function manifestFromObject(manifest: Manifest, src: string, { providers }?: ProviderOptions): LoadedManifest;
