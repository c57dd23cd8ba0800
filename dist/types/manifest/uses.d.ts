import type { ManifestPath } from "../errors.js";
import { type ManifestAndProviders } from "../providers/declarations.js";
import { type FixedName, portKey } from "./placeholder.js";
import type { Manifest } from "./schema/manifest.js";
import { type Placed } from "./walk.js";
export { portKey };
export declare function readyTimeoutMs({ phases }: Manifest): number;
/** The keys of all port placeholders in the manifest. */
export declare function namedPortKeys(manifest: Manifest): string[];
/**
 * The port keys that the manifest addresses in the test stack, by placeholder, by variable or as a TARGET (`web`, `db_5432`).
 * Entries of `targets` and live-NAME are not among them.
 */
export declare function addressedPortKeys(manifest: Manifest): string[];
/** Each of those keys, with a place that addresses it. */
export declare function portAddresses(manifest: Manifest): Map<string, ManifestPath>;
/** Whether any string in this part of a manifest names the placeholder. */
export declare function names(part: unknown, name: FixedName): boolean;
/** Every string of a manifest in which placeholders are filled, and which may hold one or a variable of ours. */
export declare const templatesOf: (manifest: unknown) => readonly Placed<string>[];
export declare function isTemplate([part, , list, , key]: ManifestPath): boolean;
/** Every action, step of a sequence and named hook: whatever has an `invoke`. */
export declare const callsOf: (manifest: unknown) => readonly Placed<Record<string, unknown>>[];
/**
 * Whether a test, a hook or a process runs on the host, from where it may dial the ports in the compose files.
 * `guarded` leaves out commands with `isolate: false`.
 */
export declare function testsFromHost(manifest: Manifest, { guarded }?: {
    guarded?: boolean | undefined;
}): boolean;
/** Every string of a manifest that is an HTTP target. */
export declare function targetsOf(manifest: unknown): Placed<string>[];
/** Steps work in the one checkout, where two `npm ci` at once would break each other. */
export declare function startsOneAtATime({ phases: { setup, launch, connection } }: Manifest): boolean;
/** Whether the launch can have started a container. Host processes alone do not. */
export declare function launchesContainers(loaded: ManifestAndProviders): boolean;
