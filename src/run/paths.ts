import { join, resolve } from "node:path";
import { UsageError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import { slug } from "../manifest/slug.js";
import { names } from "../manifest/uses.js";
import { type RunPaths, randomName, scratchPath } from "../ownership/record.js";
import { runsFolderOf } from "./folder.js";
import type { AttemptOptions } from "./options.js";

const SLOT = /^[a-z0-9]([a-z0-9-]{0,58}[a-z0-9])?$/;

/** Checks the options against the manifest and names the run's places. Makes nothing. */
export function choosePaths(
  loaded: LoadedManifest,
  options: AttemptOptions,
  { runsSetup, root }: { runsSetup: boolean; root?: string },
): RunPaths {
  const { manifest, src, file } = loaded;
  const slot = checkSlot(options.slot ?? randomName(10));
  const scratch = scratchPath(slot, root);
  const fresh = runsSetup && names(manifest.phases.setup?.steps, "workdir");
  return {
    slot,
    repo: manifest.repo,
    project: `${slug(manifest.repo)}-test-${slot}`,
    profile: chooseProfile(manifest, options.profile),
    params: chooseParams(manifest, options.params),
    manifest: file,
    src,
    origin: options.origin,
    workdir: options.workdir === undefined ? (fresh ? join(scratch, "work") : src) : resolve(options.workdir),
    scratch,
    data: join(scratch, "data"),
    tmp: join(scratch, "tmp"),
    folder: join(options.runsFolder ?? runsFolderOf(src), slot),
  };
}

export function checkSlot(slot: string): string {
  if (SLOT.test(slot)) return slot;
  throw new UsageError(
    `${JSON.stringify(slot)} cannot be a slot: use up to 60 lower-case letters and digits, with dashes between them`,
  );
}

export function chooseProfile(manifest: Manifest, profile = "default"): string {
  const declared = Object.keys(manifest.requires?.profiles ?? {});
  if (profile === "default" || declared.includes(profile)) return profile;
  throw new UsageError(
    `the manifest has no profile ${JSON.stringify(profile)}: ${listed(declared, "requires.profiles")}`,
  );
}

/** Every declared parameter, with its value. */
export function chooseParams(manifest: Manifest, given: Record<string, string> = {}): Record<string, string> {
  const declared = manifest.params ?? {};
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(declared, name));
  if (unknown !== undefined) {
    throw new UsageError(
      `the manifest has no parameter ${JSON.stringify(unknown)}: ${listed(Object.keys(declared), "params")}`,
    );
  }
  const entries = Object.entries(declared).map(([name, param]) => {
    const value = Object.hasOwn(given, name) ? given[name] : typeof param === "string" ? param : param.default;
    if (value === undefined)
      throw new UsageError(`the parameter ${name} has no default: give it as --param ${name}=VALUE`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

function listed(declared: string[], key: string): string {
  return declared.length === 0 ? `declare it under ${key}` : `${key} has ${declared.join(", ")}`;
}
