import { hash } from "node:crypto";
import { isAbsolute, join, posix, relative } from "node:path";
import type { RunContext } from "../../context.js";
import { kindOf, realPath } from "../../host/paths.js";
import { fullTag } from "../../isolation/foreign.js";
import { type ComposeModel, type ComposeService, literal } from "../../isolation/model.js";
import { isSystemPath, within } from "../../isolation/paths.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { builtTags } from "../../platforms/docker/image-notes.js";
import type { BuiltIn, Sources } from "../provider.js";
import { dockerfilePath, ignoredBy, inputsOf } from "./dockerfile.js";

interface Mount {
  path: string;
  target: string;
}

/** Database images read this folder only while their volume is empty. */
const FIRST_START = "/docker-entrypoint-initdb.d";

/** What a stack takes from the host, by its model as the files have it. It sees nothing of the `emptied` folders. */
export async function sourcesOf(context: RunContext, model: ComposeModel, emptied: string[] = []): Promise<Sources> {
  const sources: Sources = { mounted: [], builtIn: [], settings: settingsOf(context, model) };
  const scripted = (await builtTags(await engineOf(context), context.place.slot)).map(fullTag);
  for (const [name, service] of Object.entries(model.services)) {
    const mounts = mountsOf(model, service).filter(({ path }) => !emptied.includes(path) || kindOf(path) === "missing");
    for (const { path, target } of mounts) {
      if (within(target, FIRST_START)) sources.builtIn.push({ into: `the first data of ${name}`, path });
      else sources.mounted.push({ service: name, path });
    }
    const into = `the image of ${name}`;
    sources.builtIn.push(...imageInputs(service, mounts).map((input) => ({ ...input, into })));
    if (!service.build && scripted.includes(fullTag(service.image ?? "")))
      sources.builtIn.push({ into, path: realPath(context.place.workdir) });
  }
  return sources;
}

/** The model holds secrets, hence the salt. */
export function settingsOf({ place }: RunContext, { services, name, ...rest }: ComposeModel): Record<string, string> {
  const parts = Object.entries({ ...services, "the stack": rest });
  return Object.fromEntries(parts.map(([part, value]) => [part, hash("sha256", place.slot + JSON.stringify(value))]));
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
