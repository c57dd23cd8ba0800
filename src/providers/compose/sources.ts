import { hash } from "node:crypto";
import { isAbsolute, join, posix, relative } from "node:path";
import type { RunContext } from "../../context.js";
import { kindOf, realPath } from "../../host/paths.js";
import { fullTag } from "../../isolation/foreign.js";
import { type ComposeModel, type ComposeService, literal } from "../../isolation/model.js";
import { isSystemPath, within } from "../../isolation/paths.js";
import { IMAGE_CONTEXT } from "../../isolation/rules/base-images.js";
import { tagsOf } from "../../isolation/rules/images.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { builtTags } from "../../platforms/docker/image-notes.js";
import { isJob } from "../crashes.js";
import type { BuiltIn, Sources, WatchRule } from "../provider.js";
import { baseImages, dockerfilePath, dockerfileText, ignoredBy, inputsOf, relativeGlob } from "./dockerfile.js";
import { dependenciesOf } from "./launch-model.js";

interface Mount {
  path: string;
  target: string;
}

/** Database images read this folder only while their volume is empty. */
const FIRST_START = "/docker-entrypoint-initdb.d";
const FIRST_START_VARIABLES = /^(POSTGRES|MYSQL|MARIADB|MONGO_INITDB)_/;

/** What a stack takes from the host, by its model as the files have it. It sees nothing of the `emptied` folders. */
export async function sourcesOf(context: RunContext, model: ComposeModel, emptied: string[] = []): Promise<Sources> {
  const oneShots = Object.keys(model.services).filter((name) => isOneShot(context, model, name));
  const sources: Sources = {
    ...{ mounted: [], builtIn: [], watched: [], settings: settingsOf(context, model) },
    oneShots: Object.fromEntries(oneShots.map((name) => [name, [...dependenciesOf(model, name)]])),
  };
  const scripted = (await builtTags(await engineOf(context), context.place.slot)).map(fullTag);
  for (const [name, service] of Object.entries(model.services)) {
    const mounts = mountsOf(model, service).filter(({ path }) => !emptied.includes(path) || kindOf(path) === "missing");
    for (const { path, target } of mounts) {
      if (within(target, FIRST_START)) sources.builtIn.push({ into: `the first data of ${name}`, path });
      else sources.mounted.push({ service: name, path });
    }
    const into = `the image of ${name}`;
    for (const { builder, isOwn } of buildsBehind(model, service, context.ledger.record.ownProjects[0])) {
      const makesData = dockerfileText(builder.build ?? {}).includes(FIRST_START);
      const holder = makesData ? { into: `the first data of ${name}` } : { into, service: name };
      sources.builtIn.push(...imageInputs(builder, isOwn ? mounts : []).map((input) => ({ ...input, ...holder })));
    }
    sources.watched?.push(...watchRules(context, name, service), ...keyRule(context, model, name));
    if (!service.build && scripted.includes(fullTag(service.image ?? "")))
      sources.builtIn.push({ into, path: realPath(context.place.workdir) });
  }
  return sources;
}

/** The model holds secrets, hence the salt. */
export function settingsOf({ place }: RunContext, { services, name, ...rest }: ComposeModel): Record<string, string> {
  const firstData = Object.values(services).flatMap(({ environment = {} }) =>
    Object.entries(environment).filter(([key]) => FIRST_START_VARIABLES.test(key) && !/_(HOST|PORT|URL)$/.test(key)),
  );
  const parts = Object.entries({
    ...services,
    "the stack": rest,
    "its databases": [...new Set(firstData.map(String))].sort(),
  });
  return Object.fromEntries(parts.map(([part, value]) => [part, hash("sha256", place.slot + JSON.stringify(value))]));
}

/** The services whose builds make this one's image, and those that make the images which these start from. */
function buildsBehind(
  { services }: ComposeModel,
  service: ComposeService,
  project: string | undefined,
): { builder: ComposeService; isOwn: boolean }[] {
  const buildersOf = (image: string): ComposeService[] =>
    Object.entries(services).flatMap(([name, it]) =>
      image === `service:${name}` || tagsOf(name, it, project).includes(fullTag(image)) ? [it] : [],
    );
  const own = service.build ? [service] : buildersOf(service.image ?? "");
  const all = new Set(own);
  for (const { build = {} } of all) {
    const contexts = Object.values(build.additional_contexts ?? {}).map((it) => it.replace(IMAGE_CONTEXT, ""));
    for (const base of [...baseImages(build), ...contexts].flatMap(buildersOf)) all.add(base);
  }
  return [...all].map((builder) => ({ builder, isOwn: own.includes(builder) }));
}

function watchRules({ redactor }: RunContext, service: string, { develop, build }: ComposeService): WatchRule[] {
  const globs = (written: string[] = []): string[] => written.map((glob) => relativeGlob(literal(glob)));
  const context = build?.context ? { path: realPath(literal(build.context)), ignore: ignoredBy(build) } : undefined;
  return (develop?.watch ?? []).map(({ action, target, exec, ...written }) => {
    const path = realPath(literal(written.path));
    const variables = Object.entries(exec?.environment ?? {}).map(([name, value]) => [name, literal(value ?? "")]);
    const command = exec?.command && {
      argv: exec.command.map(literal),
      env: Object.fromEntries(variables),
      cwd: exec.working_dir,
      user: exec.user,
    };
    const ignore = globs(written.ignore);
    const rule = {
      service,
      action,
      path,
      ignore,
      context,
      include: globs(written.include),
      target: target && literal(target),
    };
    // The rules are kept in a file.
    const holdsSecret = JSON.stringify(redactor.value(command)) !== JSON.stringify(command);
    return holdsSecret ? { ...rule, action: "rebuild" } : { ...rule, command };
  });
}

function isOneShot(context: RunContext, { services }: ComposeModel, service: string): boolean {
  const awaits = ({ depends_on }: ComposeService): boolean =>
    depends_on?.[service]?.condition === "service_completed_successfully";
  return Object.values(services).some(awaits) || isJob(context, service);
}

/** `launch.checkpoint.key` says which files matter to the one-shots that a checkpoint stands in for. */
function keyRule(context: RunContext, model: ComposeModel, service: string): WatchRule[] {
  const { checkpoint } = context.loaded.manifest.phases.launch ?? {};
  const key = typeof checkpoint === "object" ? checkpoint.key : undefined;
  const isCovered = !context.ledger.record.checkpoint?.notCovered?.some((it) => it.service === service);
  if (!key || model.services[service]?.develop || !isCovered || !isOneShot(context, model, service)) return [];
  const path = realPath(context.place.workdir);
  const include = [key].flat().map((glob) => glob.replace(/^(!?)\.\/|\/$/g, "$1"));
  // A change is known by its real path, which a glob through a link or a placeholder would not match.
  const isPlain = (glob: string): boolean => !/^\/|\{/.test(glob) && realPath(join(path, glob)) === `${path}/${glob}`;
  return include.every(isPlain) ? [{ service, action: "restart", path, include }] : [];
}

function mountsOf(model: ComposeModel, service: ComposeService): Mount[] {
  const binds = (service.volumes ?? []).map(({ type, source = "", target }) => {
    const device = type === "volume" ? model.volumes?.[source]?.driver_opts?.device : undefined;
    return { path: type === "bind" ? source : String(device ?? ""), target };
  });
  const files = (["configs", "secrets"] as const).flatMap((kind) =>
    (service[kind] ?? []).map(({ source, target = "" }) => ({ path: model[kind]?.[source]?.file ?? "", target })),
  );
  return [...binds, ...files]
    .filter(({ path }) => isAbsolute(path) && !isSystemPath(path))
    .map(({ path, target }) => ({ path: realPath(literal(path)), target: literal(target) }));
}

export function imageInputs({ build }: ComposeService, mounts: Mount[]): Omit<BuiltIn, "into">[] {
  if (!build || !isAbsolute(build.context ?? "")) return [];
  const context = realPath(literal(build.context ?? ""));
  const ignored = ignoredBy(build);
  const copied = inputsOf(build).map(({ source, restsAt }) => {
    const from = join(context, source);
    // The container never sees the image's copy of what a bind lays over it.
    const covers = ({ path, target }: Mount): boolean => {
      if (restsAt === undefined || kindOf(from) !== "folder") return false;
      return within(path, from)
        ? posix.join(restsAt, relative(from, path)) === target
        : within(from, path) && posix.join(target, relative(path, from)) === restsAt;
    };
    const covered = mounts.filter(covers).map(({ path }) => (within(context, path) ? "**" : relative(context, path)));
    const taken = source === "." ? [] : ["**", `!${source}`];
    // An exception of .dockerignore may take in more than this source, which errs on the safe side.
    return { path: context, ignore: [...taken, ...ignored, ...covered] };
  });
  const others = Object.values(build.additional_contexts ?? {}).filter((path) => isAbsolute(path));
  const files = build.dockerfile_inline === undefined ? [dockerfilePath(build)] : [];
  return [
    ...copied,
    ...[...files, ...others, join(context, ".dockerignore")].map((path) => ({ path: realPath(path) })),
  ];
}
