import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import type { JobCache, PlatformContext } from "../../../context.js";
import { messageOf } from "../../../errors.js";
import { filesMatching } from "../../../host/glob.js";
import { kindOf } from "../../../host/paths.js";
import {
  type ComposeBuild,
  type ComposeModel,
  type ComposeService,
  escaped,
  literal,
} from "../../../isolation/model.js";
import { engineOf } from "../../../platforms/docker/connection.js";
import type { ComposeCli, ComposeExit } from "../../../platforms/docker/engine/compose-cli.js";
import { lastLines } from "../../../result/excerpt.js";
import { dockerfileText, ignoredBy, instructionsOf, sourcesOf } from "../dockerfile.js";
import { type Format, formatFor } from "./formats.js";
import { type BuildPrivacy, privacyOf } from "./privacy.js";
import { declaredBy, type PublicPart, publicPart } from "./public-part.js";

const LONGEST_QUOTE = 60;

interface Job {
  context: PlatformContext;
  cache: JobCache;
  cli: ComposeCli;
  model: ComposeModel;
  format: Format;
}

/** The part of one service's build that the cache may hold. */
interface Cacheable {
  service: string;
  settings: ComposeService & { build: ComposeBuild };
  part: PublicPart;
  privacy: BuildPrivacy;
  /** The same for every commit. */
  family: string;
  /** It changes with the part's text and arguments and the single files that it takes, as it does a lock file. */
  name: string;
}

interface Restored extends Cacheable {
  /** For `cache_from`. */
  from: string[];
  /** The entry's layers. */
  known: string[];
  /** The entry has this very name. */
  isCurrent: boolean;
}

const NOTHING = { from: [], known: [], isCurrent: false };

/** Builds the services with the layers that earlier jobs kept, and keeps this job's. */
export async function buildWithCache(
  context: PlatformContext,
  cache: JobCache,
  cli: ComposeCli,
  model: ComposeModel,
  services: string[],
): Promise<ComposeExit> {
  const job: Job = { context, cache, cli, model, format: await formatFor(context, cli) };
  const each = async <T>(work: Promise<T | undefined>[]): Promise<T[]> => {
    const outcomes = await Promise.allSettled(work);
    context.signal.throwIfAborted();
    for (const outcome of outcomes)
      if (outcome.status === "rejected") context.journal.emit("note", `cache: ${messageOf(outcome.reason)}`);
    return outcomes.flatMap((outcome) => (outcome.status === "fulfilled" && outcome.value) || []);
  };
  const all = await each(services.map((service) => cacheable(job, service)));
  const restored = await each([...new Map(all.map((it) => [it.name, it])).values()].map((it) => restore(job, it)));

  const cached = structuredClone(model);
  // Builds at once share their common steps, such as a base image. The first to reach one looks it up for all of them.
  const from = restored.flatMap((it) => it.from);
  for (const { build } of Object.values(cached.services))
    if (build && from.length > 0) build.cache_from = [...(build.cache_from ?? []), ...from];
  const first = await cli.run(cached, ["build", ...services]);
  // Only a build that the cache had no part in may be blamed.
  const isInDoubt = first.exitCode !== 0 && from.length > 0;
  const exit = isInDoubt ? await cli.run(model, ["build", ...services]) : first;
  if (exit.exitCode !== 0) return exit;
  // Where two builds share a step, the builder may give one the layer of the other's entry. That is nothing new.
  const known = restored.flatMap((it) => it.known);
  const outcomes = restored.map((it) =>
    isInDoubt || it.from.length === 0 ? { ...it, ...NOTHING } : { ...it, from, known },
  );
  await each(outcomes.map((it) => save(job, it)));
  return exit;
}

async function cacheable({ context, model, format }: Job, service: string): Promise<Cacheable | undefined> {
  const { build, ...rest } = model.services[service] ?? {};
  if (build === undefined || build.no_cache || !isAbsolute(build.context ?? "")) return undefined;
  const privacy = await privacyOf(context, model, build);
  const withCopies = mayKeyCheckpoint(context, model, service);
  const part = await publicPart(instructionsOf(build), { ...build, withCopies }, privacy);
  for (const { instruction, why } of part.leftOut) {
    const start = instruction.text.trim().replace(/\s+/g, " ").slice(0, LONGEST_QUOTE);
    context.journal.emit("note", `cache: leaves out the layers of ${service} from \`${start}\` on, since ${why}`);
  }
  if (part.stages.length === 0) return undefined;

  const folder = literal(build.context ?? "");
  const globs = part.instructions.flatMap(sourcesOf).filter((glob) => kindOf(join(folder, glob)) !== "folder");
  const files = await filesMatching(folder, globs);
  const declared = part.instructions.flatMap(declaredBy).filter((name) => !privacy.argument(name));
  const { Architecture } = await (await engineOf(context)).info();
  const digest = (...values: unknown[]): string => hash("sha256", JSON.stringify(values)).slice(0, 16);
  const where = [relative(context.place.workdir, folder), build.dockerfile?.replace(/.*\//, ""), build.target];
  const family = `layers-${format.name}-${digest(context.place.repo, where, rest.platform ?? Architecture)}`;
  const inputs = digest(
    part.instructions.map(({ text }) => text),
    declared.map((name) => build.args?.[name]),
    files.map(({ path }) => hash("sha256", readFileSync(path))).sort(),
  );
  return { service, settings: { ...rest, build }, part, privacy, family, name: `${family}-${inputs}` };
}

/** A checkpoint's key holds the layers of what runs first. A COPY that is done again gives a layer with other dates. */
function mayKeyCheckpoint({ loaded }: PlatformContext, { services }: ComposeModel, service: string): boolean {
  const { checkpoint } = loaded.manifest.phases.launch ?? {};
  if (!checkpoint) return false;
  const namesFiles = checkpoint !== true && checkpoint.key !== undefined;
  return Object.values(services).some(({ depends_on }) => {
    const condition = depends_on?.[service]?.condition;
    return condition !== undefined && !(namesFiles && condition === "service_completed_successfully");
  });
}

async function restore({ context, cache, model, format }: Job, cacheable: Cacheable): Promise<Restored> {
  const { service, name, family } = cacheable;
  const entry = await cache.restore([name, family]);
  const note = (what: string): void => void context.journal.emit("note", `cache: the layers of ${service} ${what}`);
  if (entry === undefined) {
    note("were not there");
    return { ...cacheable, ...NOTHING };
  }
  try {
    const known = format.layersIn(entry.folder);
    const from = await format.open(context, entry.folder, `${model.name}-cached-${idOf(name)}`);
    note("were restored");
    return { ...cacheable, from, known, isCurrent: entry.name === name };
  } catch (error) {
    note(`are damaged: ${messageOf(error)}`);
    return { ...cacheable, ...NOTHING };
  }
}

/** The build for the cache is given nothing private, so a misread Dockerfile can make it fail, but not leak. */
async function save({ context, cache, cli, model, format }: Job, restored: Restored): Promise<undefined> {
  const { service, settings, part, privacy, name, from, known, isCurrent } = restored;
  // What else differs is source code, for which a pull request's every push would upload it all again.
  if (cache.savesFor === "change" && isCurrent) return;
  const { secrets, ssh, dockerfile_inline, additional_contexts, target, args = {}, ...open } = settings.build;
  const publicArgs = Object.fromEntries(Object.entries(args).filter(([arg]) => !privacy.argument(arg)));
  const id = idOf(name);
  const dockerfile = join(context.place.scratch, `cache-${id}.Dockerfile`);

  const build = async (variants: ComposeBuild[], lines: string[] = []): Promise<string[]> => {
    const directives = /^(#\s*(syntax|escape)\s*=.*\n)*/i.exec(dockerfileText(settings.build))?.[0] ?? "";
    writeFileSync(dockerfile, `${directives}${[...part.instructions.map(({ text }) => text), ...lines].join("\n")}\n`);
    const hidden = privacy.uncommitted.map((path) =>
      path === "." ? "**" : `/${path.replace(/[\\*?[]/g, "\\$&").replace(/\s/g, "?")}`,
    );
    writeFileSync(`${dockerfile}.dockerignore`, [...ignoredBy(settings.build), ...hidden].join("\n"));
    const services = variants.map((variant, index): [string, ComposeService] => {
      const own = { dockerfile: escaped(dockerfile), cache_from: from, args: { ...publicArgs, ...variant.args } };
      const image = `${model.name}-cache-${id}-${index}`;
      return [`cache-${index}`, { image, platform: settings.platform, build: { ...open, ...variant, ...own } }];
    });
    const { exitCode, stdout, stderr } = await cli.run({ name: model.name, services: Object.fromEntries(services) }, [
      "build",
    ]);
    if (exitCode !== 0)
      throw new Error(`the layers of ${service} cannot be kept:\n${lastLines((stdout + stderr).trim(), 8)}`);
    return services.map(([, { image = "" }]) => image);
  };
  await cache.save(name, (folder) => format.fill(context, folder, { stages: part.stages, build, known }));
}

function idOf(name: string): string {
  return hash("sha256", name).slice(0, 12);
}
