import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { PlatformContext, RunContext, RunInfo } from "../context.js";
import { UsageError } from "../errors.js";
import { parseEnvFile, readText } from "../host/env-file.js";
import { readSmallFile, replaceFile, stampOf } from "../host/files.js";
import type { SecretFinder } from "../host/secret-finder.js";
import { parseMap } from "../manifest/field.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { renderText, type Scope } from "../manifest/template.js";
import type { RunPaths } from "../ownership/record.js";
import { providersOf, settingsOf } from "../providers/declarations.js";
import type { LikelySecret } from "../secrets/likely.js";
import { Redactor } from "../secrets/redactor.js";

/** What a kept stack was given that a later process could not find again, since files get edited. */
interface KeptSecrets {
  declared: Record<string, string>;
  found: LikelySecret[];
  /** Tokens and cookies of earlier tests, which the services may have logged. The newest are last. */
  hidden?: [value: string, name: string][];
}

/** Each later command takes the time to learn them. */
const MOST_HIDDEN = 2000;

type Folders = Pick<RunPaths, "src" | "workdir" | "origin">;

/** The declared secrets that have a value: from the environment, or else from the stack's `.env`. */
export function secretValues(
  loaded: LoadedManifest,
  env: NodeJS.ProcessEnv,
  place: Folders = { src: loaded.src, workdir: loaded.src },
  scope?: Scope,
): Map<string, string> {
  const names = declaredSecrets(loaded.manifest, "").map(({ name }) => name);
  const values = { ...env };
  if (names.some((name) => !env[name])) {
    const { envFiles, folders } = stackInputs(loaded, place, scope);
    for (const file of [...envFiles.toReversed(), ...folders.map((folder) => join(folder, ".env"))]) {
      const read = parseEnvFile(readText(file), env).values;
      for (const name of names) values[name] ||= read[name];
    }
  }
  return new Map(names.flatMap((name) => (values[name] ? [[name, values[name]] as const] : [])));
}

/** Has the finder follow the files that the stack and its commands read. */
export function findSecrets(finder: SecretFinder, loaded: LoadedManifest, place: Folders, scope: Scope): void {
  const { envFiles, composeFiles, folders } = stackInputs(loaded, place, scope);
  for (const file of envFiles) finder.inEnvFile(file);
  for (const folder of folders) finder.inFolder(folder);
  for (const file of composeFiles) finder.inComposeFile(file);
}

function stackInputs(
  loaded: LoadedManifest,
  { src, workdir, origin }: Folders,
  scope?: Scope,
): { envFiles: string[]; composeFiles: string[]; folders: string[] } {
  const inputs = providersOf(loaded).flatMap((provider) => provider.inputs?.(settingsOf(provider, loaded)) ?? []);
  const paths = (written: string): string[] => {
    try {
      return [resolve(workdir, scope ? renderText(written, scope) : written)];
    } catch {
      // The launch reports a placeholder that has no value.
      return [];
    }
  };
  const composeFiles = inputs.flatMap((input) => input.composeFiles).flatMap(paths);
  const folders = [...new Set([...composeFiles.map((file) => dirname(file)), workdir, src, origin ?? src])];
  return { envFiles: inputs.flatMap((input) => input.envFiles).flatMap(paths), composeFiles, folders };
}

/**
 * Call it after the stack is given settings or tests: each value that it has had stays in its logs. A declared secret from
 * the environment is never written: whoever takes the stack up must have it too.
 */
export function keepSecrets(context: RunContext, env: NodeJS.ProcessEnv): void {
  const { loaded, place, secrets, redactor, environment } = context;
  const names = declaredSecrets(loaded.manifest, place.profile).map(({ name }) => name);
  // Containers get only what their model names, and that is among the found.
  const inherits = providersOf(loaded).some(({ inputs }) => inputs === undefined);
  const earlier = keptSecrets(place.scratch);
  secrets.add(earlier.found);
  const found = new Map(secrets.found);
  for (const secret of inherits ? secrets.inherited : []) found.set(secret.value, secret);
  const declared = names.map((name) => [name, env[name] ? "" : (environment()[name] ?? "")]);
  const mayBeWritten = writableUnder(context, env);
  const hidden = new Map([...(earlier.hidden ?? []), ...redactor.hidden]);
  const kept: KeptSecrets = {
    declared: { ...Object.fromEntries(declared), ...earlier.declared },
    found: [...found.values()].filter(({ value }) => mayBeWritten(value)),
    hidden: [...hidden].filter(([value]) => mayBeWritten(value)).slice(-MOST_HIDDEN),
  };
  replaceFile(keptPath(place.scratch), JSON.stringify(kept));
  rmSync(tokensPath(place.scratch), { force: true });
}

/** Returns a function that keeps one token at once, by appending. `keepSecrets` later moves it to the others. */
export function tokenKeeper(context: RunContext, env: NodeJS.ProcessEnv): (value: string, name: string) => void {
  const mayBeWritten = writableUnder(context, env);
  return (value, name) => {
    if (mayBeWritten(value))
      appendFileSync(tokensPath(context.place.scratch), `\n${JSON.stringify({ value, name })}`, { mode: 0o600 });
  };
}

/** Tells whether a value is free of the declared secrets that the environment has. */
function writableUnder({ loaded, place }: RunContext, env: NodeJS.ProcessEnv): (value: string) => boolean {
  const exported = declaredSecrets(loaded.manifest, place.profile).flatMap(({ name }) => env[name]?.trim() || []);
  const unwritten = new Redactor();
  for (const secret of exported) unwritten.add("secret", secret);
  return (value) => unwritten.text(value) === value && !exported.some((secret) => secret.includes(value));
}

export function keptSecrets(scratch: string): KeptSecrets {
  // First, since `keepSecrets` removes this file after it has written the other. A line may be half written.
  const lines = readSmallFile(tokensPath(scratch), Number.POSITIVE_INFINITY)?.toString().split("\n") ?? [];
  const appended = lines.flatMap((line): [string, string][] => {
    const token = parseMap(line);
    return token ? [[`${token.value}`, `${token.name}`]] : [];
  });
  const path = keptPath(scratch);
  const kept: KeptSecrets = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : { declared: {}, found: [] };
  return { ...kept, hidden: [...(kept.hidden ?? []), ...appended] };
}

/** Returns a function that gives the redactor what other commands have kept since it was last called. */
export function followKeptSecrets({ place: { scratch }, redactor, secrets }: RunInfo): () => void {
  let known: string | undefined;
  return () => {
    const files = [tokensPath(scratch), keptPath(scratch)].map((path) => statSync(path, { throwIfNoEntry: false }));
    const stamp = files.map((stats) => stats && stampOf(stats)).join();
    if (stamp === known) return;
    known = stamp;
    const { found, hidden = [] } = keptSecrets(scratch);
    secrets.add(found);
    for (const [value, name] of hidden) redactor.hide(name, value);
  };
}

/** The declared secrets that the launch took from a file which has another value now. */
export function editedSecrets({ loaded, place, scope }: RunContext, env: NodeJS.ProcessEnv): string[] {
  const now = secretValues(loaded, env, place, scope);
  const launched = Object.entries(keptSecrets(place.scratch).declared);
  return launched.flatMap(([name, value]) => (!env[name] && value !== (now.get(name) ?? value) ? [name] : []));
}

function keptPath(scratch: string): string {
  return join(scratch, "secrets.json");
}

function tokensPath(scratch: string): string {
  return join(scratch, "tokens.jsonl");
}

/** Two bytes of a salted hash of each secret that is set: enough to notice another value, too little to find it. */
export function secretMarks({ loaded, place, environment }: PlatformContext): Record<string, string> {
  const env = environment();
  const set = declaredSecrets(loaded.manifest, place.profile).filter(({ name }) => env[name]);
  const markOf = (value = ""): string =>
    createHash("sha256").update(`${place.slot}\n${value}`).digest("hex").slice(0, 4);
  return Object.fromEntries(set.map(({ name }) => [name, markOf(env[name])]));
}

/** A process can only redact what it knows, so one that lacks a secret of the launch may not read the stack's output. */
export function requireLaunchSecrets(context: PlatformContext): void {
  const unknown = unknownSecrets(context);
  if (unknown.length === 0) return;
  const names = unknown.map(([name]) => name).join(", ");
  throw new UsageError(`the stack's output cannot be redacted: set ${names} as it was when the stack was launched`);
}

export function knowsLaunchSecrets(context: PlatformContext): boolean {
  return unknownSecrets(context).length === 0;
}

function unknownSecrets(context: PlatformContext): [name: string, mark: string][] {
  const now = secretMarks(context);
  return Object.entries(context.ledger.record.secretMarks ?? {}).filter(([name, mark]) => now[name] !== mark);
}
