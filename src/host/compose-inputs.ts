import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { isMap } from "../manifest/field.js";
import type { Setting } from "../secrets/likely.js";
import { interpolated, readText, type Variables } from "./env-file.js";

/** Where a compose file, or the model that Compose made of it, has or points to secrets. Paths are absolute. */
export interface ComposeInputs {
  services: string[];
  settings: Setting[];
  envFiles: string[];
  secretFiles: Setting[];
  /** The values of secrets that come from a variable. */
  secrets: Setting[];
  composeFiles: string[];
}

/**
 * Reads the file as written: a step may print a secret before Compose is asked, and Compose quotes what it cannot read.
 * A broken file is Compose's to report.
 */
export function readComposeFile(path: string, env: Variables): ComposeInputs {
  let document: unknown;
  try {
    document = parse(readText(path), { merge: true, logLevel: "error", uniqueKeys: false, maxAliasCount: 10_000 });
  } catch {}
  return composeInputs(document, dirname(path), env);
}

export function composeInputs(document: unknown, folder: string, env: Variables): ComposeInputs {
  const fill = (text: unknown): string => interpolated(String(text), (name) => env[name]);
  const paths = (written: unknown): string[] =>
    [written].flat().flatMap((item) => {
      if (isMap(item)) return paths(item.path);
      return typeof item === "string" ? [resolve(folder, fill(item))] : [];
    });
  const top = mapOf(document);
  const services = Object.values(mapOf(top.services)).map(mapOf);
  const includes = [top.include].flat();
  const included = paths(includes);
  const secrets = Object.entries(mapOf(top.secrets)).map(([name, secret]) => [name, mapOf(secret)] as const);
  const written = services.flatMap(({ environment, labels, build, command, entrypoint, healthcheck }) => [
    ...settingsOf(environment),
    ...settingsOf(labels),
    ...settingsOf(mapOf(build).args),
    ...[command, entrypoint, mapOf(healthcheck).test].map((words): Setting => ["command", [words].flat().join(" ")]),
  ]);
  return {
    services: Object.keys(mapOf(top.services)),
    settings: written.map(([name, value]) => [name, fill(value)]),
    envFiles: [
      ...[...services, ...includes.map(mapOf)].flatMap(({ env_file }) => paths(env_file)),
      ...included.map((file) => join(dirname(file), ".env")),
    ],
    secretFiles: secrets.flatMap(([name, { file }]) => paths(file).map((path): Setting => [name, path])),
    secrets: secrets.map(([name, { environment }]) => [name, env[String(environment)] ?? ""]),
    composeFiles: [...included, ...services.flatMap((service) => paths(mapOf(service.extends).file))],
  };
}

/** A map, or a list of `NAME=value`. */
export function settingsOf(written: unknown): Setting[] {
  if (!Array.isArray(written)) return Object.entries(mapOf(written)).map(([name, value]) => [name, `${value ?? ""}`]);
  return written.map((entry) => {
    const [name = "", ...value] = String(entry).split("=");
    return [name, value.join("=")];
  });
}

function mapOf(value: unknown): Record<string, unknown> {
  return isMap(value) ? value : {};
}
