import { hash } from "node:crypto";
import { join, relative } from "node:path";
import type { RunContext } from "../../../context.js";
import { readText } from "../../../host/env-file.js";
import { type FoundFile, filesMatching, isExclusion } from "../../../host/glob.js";
import { entriesOf, kindOf, realPath } from "../../../host/paths.js";
import { compareText } from "../../../host/text-order.js";
import { type ComposeModel, type ComposeService, literal } from "../../../isolation/model.js";
import { shortPath, within } from "../../../isolation/paths.js";
import { platformOf } from "../../../isolation/rules/images.js";
import { declaredSecrets } from "../../../manifest/secrets.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import { type Engine, unlessMissing } from "../../../platforms/docker/engine/engine.js";
import { firstFew } from "../../../result/excerpt.js";
import type { Isolated, PlanInputs } from "../isolate.js";
import { digestsOf } from "./digests.js";
import { type SavePoint, settingsOf } from "./save-point.js";
import { saltOf } from "./store.js";

/** Raise it when the same inputs would give another checkpoint. */
const FORMAT = 3;
const ENV_FILE = /^\.env|\.env$/;

/** A launch, as far as checkpoints go. */
export interface PlannedLaunch {
  context: RunContext;
  inputs: PlanInputs;
  isolated: Isolated;
  store: string;
  /** The manifest's `key`. */
  globs: string[] | undefined;
}

/** A digest of each thing that went into a checkpoint, by what to call it. */
export type Inputs = Record<string, string>;

const GLOBS_INPUT = "launch.checkpoint.key";

export interface Key {
  key: string;
  inputs: Inputs;
  hadSecrets: boolean;
}

/** Covers all that the services before the save could read. */
export async function keyOf(planned: PlannedLaunch, savePoint: SavePoint): Promise<Key> {
  const { context, isolated, store, globs } = planned;
  const { manifest } = context.loaded;
  const { hardening, egress } = manifest.phases.launch ?? {};
  const beforeSave = [...savePoint.oneShots, ...savePoint.servers];
  const values = new Map<string, unknown>([
    ["the version of testenv", FORMAT],
    ["the manifest's repo", manifest.repo],
    ["the services that run first", [savePoint.oneShots, savePoint.servers]],
    ["launch.hardening or launch.egress", [hardening, egress]],
    [GLOBS_INPUT, globs],
  ]);
  for (const name of beforeSave) for (const [what, value] of settingsIn(planned, name)) values.set(what, value);
  const hadSecrets = holdsSecrets(planned, beforeSave, [...values.values()]);

  const engine = await engineOf(context);
  const images = [...beforeSave, ...fillersOf(isolated.model, beforeSave)].map(async (name) => {
    const service = isolated.model.services[name] ?? {};
    // A database's own image decides whether it can read the data at all.
    if (globs && isBuilt(isolated.model, service) && !savePoint.needed.includes(name)) return;
    values.set(imageInput(name), await imageOf(engine, service));
    if (!beforeSave.includes(name))
      values.set(
        `the volumes of ${name}`,
        service.volumes?.filter(({ type }) => type === "volume"),
      );
  });
  const [files] = await Promise.all([filesOf(planned, beforeSave), ...images]);

  // With a salt, neither the key nor a digest lets anyone try guesses at a secret.
  const salt = hadSecrets ? saltOf(store) : "";
  const digests = [...values, ...files].map(([what, value]) => {
    return [what, hash("sha256", salt + JSON.stringify(value), "base64url").slice(0, 22)] as const;
  });
  digests.sort(([a], [b]) => compareText(a, b));
  return { key: hash("sha256", JSON.stringify(digests)).slice(0, 32), inputs: Object.fromEntries(digests), hadSecrets };
}

export function imageInput(service: string): string {
  return `the image of ${service}`;
}

export function changedInputs(before: Inputs, now: Inputs): string[] {
  return Object.keys({ ...before, ...now }).filter((what) => before[what] !== now[what]);
}

export function describeChanges(changed: string[], before: Inputs, now: Inputs): string {
  // Which files count has changed with it.
  if (changed.includes(GLOBS_INPUT)) return `${GLOBS_INPUT} changed`;
  const verb = (what: string): string => (!(what in before) ? "is new" : what in now ? "changed" : "is gone");
  return firstFew(
    changed.map((what) => `${what} ${verb(what)}`),
    3,
  );
}

export function isBuilt({ services }: ComposeModel, { image }: ComposeService): boolean {
  return Object.values(services).some((service) => service.build && service.image === image);
}

function settingsIn({ inputs: { model, cli, from, facts } }: PlannedLaunch, name: string): [string, unknown][] {
  const service = model.services[name] ?? {};
  const { environment, ...rest } = settingsOf(service, model);
  // Compose does not print the value of such a config or secret. If it is not in the environment, it is in these.
  const envFiles = (): string[] => from.envFiles.map(readText);
  const granted = (["configs", "secrets"] as const).flatMap((kind) =>
    (service[kind] ?? []).flatMap(({ source }): [string, unknown][] => {
      const variable = model[kind]?.[source]?.environment;
      return variable ? [[`${source} of ${kind}`, cli.setting.env[variable] ?? envFiles()]] : [];
    }),
  );
  const binds = service.volumes?.flatMap(({ type, source = "" }) => (type === "bind" ? [source] : []));
  return [
    ...Object.entries(service.environment ?? {}).map(([key, value]): [string, unknown] => [
      `the variable ${key} of ${name}`,
      value,
    ]),
    ...Object.entries({ ...rest, binds: binds?.map((path) => nameOf(realPath(literal(path)), facts)) })
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([key, value]): [string, unknown] => [`${key} of ${name}`, value]),
    ...granted,
  ];
}

/** The later services whose image the engine may copy into a volume that is saved, as it creates them. */
function fillersOf({ services }: ComposeModel, beforeSave: string[]): string[] {
  const volumesOf = (name: string): string[] =>
    services[name]?.volumes?.flatMap(({ type, source }) => (type === "volume" && source) || []) ?? [];
  const used = beforeSave.flatMap(volumesOf);
  return Object.keys(services).filter(
    (name) => !beforeSave.includes(name) && volumesOf(name).some((it) => used.includes(it)),
  );
}

/** Not its id, which changes with every build: it covers the run's labels, and BuildKit's provenance. */
async function imageOf(engine: Engine, service: ComposeService): Promise<unknown> {
  const mounted = service.volumes?.flatMap(({ type, source }) => (type === "image" && source) || []) ?? [];
  const looks = [service.image ?? "", ...mounted].map(async (reference) => {
    const image = await unlessMissing(engine.images.inspectFor(reference, platformOf(service)));
    const { Env, Cmd, Entrypoint, User, WorkingDir, Volumes, Healthcheck } = image?.Config ?? {};
    // Engines differ in whether they leave an empty field out.
    const config = [Env, Cmd, Entrypoint, User, WorkingDir, Volumes, Healthcheck].map((value) => value || null);
    return [image?.RootFS?.Layers, image?.Architecture, config];
  });
  return Promise.all(looks);
}

async function filesOf(planned: PlannedLaunch, services: string[]): Promise<Map<string, string>> {
  const { context, inputs, isolated, store, globs } = planned;
  const { facts } = inputs;
  const { binds } = isolated.draft;
  const isCopied = (path: string): boolean => binds.some(({ source, mode }) => mode === "copy" && within(source, path));
  const unseen = new Set([
    realPath(store),
    facts.scratch,
    ...binds.flatMap(({ source, mode, without = [] }) => (mode === "empty" && !isCopied(source) ? [source] : without)),
  ]);
  const files = new Map<string, string>();
  const add = async (root: string, isLeftOut?: (path: string) => boolean): Promise<void> => {
    const digests = await digestsOf(root, { store, signal: context.signal, isLeftOut });
    for (const [name, digest] of digests) files.set(nameOf(root + name, facts), digest);
  };

  const { bound, granted } = pathsOf(planned, services);
  for (const path of granted) await add(path);
  for (const { path, isStandIn } of bound) {
    // What steps put in the run's own data folder is no file of the repo, so no glob speaks for it.
    if (globs && (within(path, facts.workdir) || !within(path, facts.scratch))) continue;
    // A read-only bind shows the user's own files, those that a copy would leave out too.
    if (!isStandIn) await add(path, (inner) => inner === realPath(store));
    else if (!unseen.has(path)) await add(path, (inner) => unseen.has(inner));
  }
  const matching = (some: string[]): Promise<FoundFile[]> =>
    filesMatching(facts.workdir, some, { followSymbolicLinks: true });
  for (const glob of globs?.filter((it) => !isExclusion(it)) ?? []) {
    if ((await matching([glob])).length === 0)
      throw new Error(`launch.checkpoint.key has "${glob}", which matches no file`);
  }
  for (const { path } of globs ? await matching(globs) : []) {
    const digests = await digestsOf(realPath(path), { store, signal: context.signal });
    files.set(nameOf(path, facts), digests.get("") ?? "");
  }
  return files;
}

/** The user's files that the services mount, and those of their configs and secrets. */
function pathsOf(
  { isolated: { model }, inputs: { facts } }: PlannedLaunch,
  names: string[],
): { bound: { path: string; isStandIn: boolean }[]; granted: string[] } {
  const services = names.flatMap((name) => model.services[name] ?? []);
  const sources = services.flatMap(({ volumes = [] }) =>
    volumes.flatMap(({ type, source = "" }) => (type === "bind" ? literal(source) : [])),
  );
  const bound = [...new Set(sources)].map((source) => {
    const isStandIn = within(source, facts.copies);
    return { path: isStandIn ? source.slice(facts.copies.length) : realPath(source), isStandIn };
  });
  const granted = services.flatMap((service) =>
    (["configs", "secrets"] as const).flatMap((kind) =>
      (service[kind] ?? []).flatMap(({ source }) => model[kind]?.[source]?.file ?? []),
    ),
  );
  return { bound, granted: granted.map((path) => realPath(literal(path))) };
}

/** The same in every run and clone. */
function nameOf(path: string, { workdir, scratch, repo }: PlanInputs["facts"]): string {
  if (within(path, workdir)) return shortPath(path, workdir);
  if (within(path, scratch)) return `the run's ${relative(scratch, path)}`;
  return within(path, repo.root) ? relative(workdir, path) : path;
}

/** What the compose files spell out is in the repository for all to read, whatever it is called. */
function holdsSecrets(planned: PlannedLaunch, names: string[], settings: unknown[]): boolean {
  const { context, inputs } = planned;
  const services = names.flatMap((name) => inputs.model.services[name] ?? []);
  if (services.some(({ secrets, build }) => secrets || (build && ("secrets" in build || build.ssh)))) return true;
  const spelledOut = inputs.from.files.map(readText).join("\n");
  const texts: string[] = [];
  JSON.stringify(settings, (_, value) => {
    if (typeof value === "string" && !spelledOut.includes(value)) texts.push(literal(value));
    return value;
  });
  const envFilesIn = (folder: string): string[] =>
    entriesOf(folder).flatMap(({ name }) => (ENV_FILE.test(name) ? join(folder, name) : []));
  const { bound, granted } = pathsOf(planned, names);
  const files = [...granted, ...bound.flatMap(({ path }) => [path, ...envFilesIn(path)])];
  const secrets = [...context.secrets.found.values(), ...context.secrets.inherited].filter(
    ({ value }) => !spelledOut.includes(value),
  );
  const declared = declaredSecrets(context.loaded.manifest, context.place.profile).flatMap(
    ({ name }) => context.environment()[name] || [],
  );
  const given = [...texts, ...files.filter((path) => kindOf(path) === "file").map(readText)].join("\n");
  return [...secrets.map(({ value }) => value), ...declared].some((value) => given.includes(value));
}
