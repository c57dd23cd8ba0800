import { CALL_KINDS, findKind } from "../actions/kinds/declarations.js";
import type { ManifestPath } from "../errors.js";
import { type ManifestAndProviders, providersOf } from "../providers/declarations.js";
import { isMap } from "./field.js";
import { type FixedName, placeholdersIn, portKey } from "./placeholder.js";
import type { Manifest } from "./schema/manifest.js";
import { isHttpProbe, liveName, sketchTarget } from "./target.js";
import { has, type Placed, selectEach, selectMaps, selectTexts, stringsIn, texts } from "./walk.js";

export { portKey };

const DEFAULT_READY_SECONDS = 180;

export function readyTimeoutMs({ phases }: Manifest): number {
  return (phases.await_ready?.timeout ?? DEFAULT_READY_SECONDS) * 1000;
}

/** The keys of all port placeholders in the manifest. */
export function namedPortKeys(manifest: Manifest): string[] {
  const placeholders = templatesOf(manifest).flatMap(({ value }) => placeholdersIn(value));
  return [...new Set(placeholders.flatMap((placeholder) => (placeholder.kind === "port" ? [placeholder.key] : [])))];
}

/**
 * The port keys that the manifest addresses in the test stack, by placeholder, by variable or as a TARGET (`web`, `db_5432`).
 * Entries of `targets` and live-NAME are not among them.
 */
export function addressedPortKeys(manifest: Manifest): string[] {
  return [...portAddresses(manifest).keys()];
}

/** Each of those keys, with a place that addresses it. */
export function portAddresses(manifest: Manifest): Map<string, ManifestPath> {
  const places = new Map<string, ManifestPath>();
  const note = (key: string, at: ManifestPath): unknown => places.has(key) || places.set(key, at);
  for (const { value, at } of templatesOf(manifest)) {
    for (const placeholder of placeholdersIn(value)) if (placeholder.kind === "port") note(placeholder.key, at);
    for (const [, key = ""] of value.matchAll(/\bTESTENV_PORT_([A-Z0-9_]+)/g)) note(key.toLowerCase(), at);
  }
  for (const { value, at } of targetsOf(manifest)) {
    const target = sketchTarget(value);
    if (target?.kind !== "named" || at[0] === "live" || liveName(target.name)) continue;
    if (!Object.hasOwn(manifest.targets ?? {}, target.name)) note(portKey(target.name, target.containerPort), at);
  }
  return places;
}

/** Whether any string in this part of a manifest names the placeholder. */
export function names(part: unknown, name: FixedName): boolean {
  return stringsIn(part, /\{/).some(({ value }) =>
    placeholdersIn(value).some((placeholder) => placeholder.kind === "fixed" && placeholder.name === name),
  );
}

/** Every string of a manifest in which placeholders are filled, and which may hold one or a variable of ours. */
export const templatesOf = remembered((manifest): Placed<string>[] =>
  stringsIn(manifest, /\{|TESTENV_/).filter(({ at }) => isTemplate(at)),
);

export function isTemplate([part, , list, , key]: ManifestPath): boolean {
  if (part === "phases" && list === "actions" && (key === "name" || key === "skip" || key === "tags")) return false;
  return part === "targets" || part === "connections" || part === "live" || part === "phases";
}

/** Every action, step of a sequence and named hook: whatever has an `invoke`. */
export const callsOf = remembered((manifest): Placed<Record<string, unknown>>[] =>
  ["before.*", "actions.*", "actions.*.invoke.sequence.*", "after.*"]
    .flatMap((pattern) => selectMaps(manifest, `phases.test.${pattern}`))
    .filter(({ value }) => value.invoke !== undefined),
);

/**
 * Whether a test, a hook or a process runs on the host, from where it may dial the ports in the compose files.
 * `guarded` leaves out commands with `isolate: false`.
 */
export function testsFromHost(manifest: Manifest, { guarded = false } = {}): boolean {
  if (providersOf({ manifest }).some(({ capabilities }) => !capabilities.containers)) return true;
  const commands = [
    ...callsOf(manifest).map(({ value }) => value.invoke),
    ...["test.before.*", "test.after.*", "connection.steps.*"].flatMap((pattern) =>
      selectMaps(manifest, `phases.${pattern}`).map(({ value }) => value),
    ),
    ...selectMaps(manifest, "connections.*.*").map(({ value }) => ({ run: value.command })),
  ];
  return commands.some(
    (it) => isMap(it) && !(guarded && it.isolate === false) && findKind(it)?.runsOn?.(it) === "host",
  );
}

/** Every string of a manifest that is an HTTP target. */
export function targetsOf(manifest: unknown): Placed<string>[] {
  const keys = CALL_KINDS.flatMap(({ targetKey }) => targetKey ?? []);
  return [
    ...keys.flatMap((key) => texts(selectEach(callsOf(manifest), `invoke.${key}`))),
    ...selectTexts(manifest, "phases.await_ready.poll.*.probe").filter(({ value }) => isHttpProbe(value)),
    ...["phases.*.assert.*.url", "connections.*.*.url", ...keys.map((key) => `live.queries.*.${key}`)].flatMap(
      (pattern) => selectTexts(manifest, pattern),
    ),
  ];
}

/** Caches a search for each manifest, which never changes once it is loaded. */
function remembered<Found>(search: (manifest: unknown) => Found[]): (manifest: unknown) => readonly Found[] {
  const known = new WeakMap<object, Found[]>();
  return (manifest) => {
    const found = known.get(manifest as object) ?? search(manifest);
    known.set(manifest as object, found);
    return found;
  };
}

/** Steps work in the one checkout, where two `npm ci` at once would break each other. */
export function startsOneAtATime({ phases: { setup, launch, connection } }: Manifest): boolean {
  return Boolean(setup?.steps || launch?.steps || connection?.steps);
}

/** Whether the launch can have started a container. Host processes alone do not. */
export function launchesContainers(loaded: ManifestAndProviders): boolean {
  const inContainers = providersOf(loaded).some(({ capabilities }) => capabilities.containers);
  return inContainers || has(loaded.manifest, "phases.launch.steps");
}
