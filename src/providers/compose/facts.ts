import { join, resolve } from "node:path";
import type { PlatformContext } from "../../context.js";
import { openDisk } from "../../host/disk.js";
import { noRepo, readRepo } from "../../host/git-files.js";
import { describePaths, manifestPath, realPath } from "../../host/paths.js";
import { hostRoutes } from "../../host/routes.js";
import { certainData } from "../../isolation/binds/contents.js";
import { boundFolder, hostPathsOf } from "../../isolation/binds/mounts.js";
import { type ForeignResources, fullTag } from "../../isolation/foreign.js";
import { type ComposeModel, literal } from "../../isolation/model.js";
import { within } from "../../isolation/paths.js";
import type { Facts } from "../../isolation/rule.js";
import { platformOf, refreshesImage } from "../../isolation/rules/images.js";
import { renderText } from "../../manifest/template.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import { type Engine, unlessMissing } from "../../platforms/docker/engine/engine.js";
import type { Image } from "../../platforms/docker/engine/images.js";
import { publishing } from "../../platforms/docker/engine/publishing.js";
import { liveData, readTags } from "../../platforms/docker/inventory.js";
import { dockerfilesOf } from "./base-builds.js";
import type { ComposeOptions } from "./declaration.js";
import type { Resolved } from "./resolve.js";

const REGISTRY_TIMEOUT_MS = 30_000;

/** Looks at what the rules need to know, and only at what this model gives them cause to. */
export async function gatherFacts(
  context: PlatformContext,
  options: ComposeOptions,
  { model, ownProject, cli }: Resolved,
  others: ForeignResources,
): Promise<Omit<Facts, "ports">> {
  const { place, scope } = context;
  const engine = await engineOf(context);
  const services = Object.values(model.services);
  const [scratch = "", workdir = ""] = [place.scratch, place.workdir].map(realPath);
  const isFresh = within(workdir, scratch);
  const paths = describePaths(hostPathsOf(model), engine.endpoint.host);
  const disk = openDisk();
  const home = isFresh ? realPath(place.src) : workdir;
  const data = liveData(context).map(({ real }) => real);
  // Git is asked about what is only read when that looks like data, which is rare.
  const unasked = { repo: noRepo(home), disk, liveData: data, isApart: () => false };
  const judged = services
    .flatMap(({ volumes = [] }) => volumes.filter(({ type }) => type === "bind"))
    .flatMap(({ source = "", read_only }) => {
      const host = paths.get(literal(source));
      if (host === undefined) return [];
      return !read_only || certainData({ path: host.real, isFolder: host.kind === "folder" }, unasked, true)
        ? host.real
        : [];
    });
  for (const volume of Object.values(model.volumes ?? {})) {
    const host = paths.get(boundFolder(volume) ?? "");
    if (host) judged.push(host.real);
  }
  const [repo, tags, { bind, dial }, images] = await Promise.all([
    readRepo(home, judged.length > 0 ? [...judged, ...data] : []),
    services.some(refreshesImage) ? readTags(engine) : others.tags,
    publishing(engine, context.environment()),
    imagesOf(engine, model),
  ]);
  const modes = Object.entries(options.binds ?? {});
  return {
    ownProject,
    labels: context.labels,
    build: options.build ?? true,
    share: options.share ?? [],
    others: { ...others, tags },
    bindAddress: bind,
    engineElsewhere: dial !== "127.0.0.1",
    routes: Object.values(model.networks ?? {}).some(({ ipam, external }) => ipam?.config || external)
      ? hostRoutes()
      : [],
    random: Math.random,
    workdir,
    scratch,
    copies: join(scratch, "binds"),
    ownFolders: [realPath(place.data), realPath(place.tmp), ...(isFresh ? [workdir] : [])],
    repo,
    disk,
    liveData: data,
    imageVolumes: new Map(
      images.map(([name, { Config }]) => [name, Object.keys(Config?.Volumes ?? {}).map((path) => resolve("/", path))]),
    ),
    bindModes: new Map(modes.map(([path, mode]) => [manifestPath(renderText(path, scope), workdir), mode])),
    paths,
    platforms: new Map(
      images.flatMap(([name, { Os, Architecture }]) =>
        model.services[name]?.platform ? [[name, `${Os}/${Architecture}`]] : [],
      ),
    ),
    newest: await newestImages(engine, cli, model, tags),
    dockerfiles: dockerfilesOf(model),
  };
}

/** A registry that does not answer leaves its service out. */
async function newestImages(
  engine: Engine,
  cli: ComposeCli,
  { name: project, services }: ComposeModel,
  tags: ForeignResources["tags"],
): Promise<Map<string, string>> {
  const asks = Object.entries(services).map(async ([name, service]): Promise<[string, string][]> => {
    const { image = "", build } = service;
    if (build || !refreshesImage(service) || !tags.has(fullTag(image))) return [];
    // Only Compose knows the user's logins, and only the engine answers under Compose 2.26.
    const model = { name: project, services: { [name]: { image } } };
    const { stdout } = await cli.run(model, ["config", "--resolve-image-digests"], { timeoutMs: REGISTRY_TIMEOUT_MS });
    const digest =
      /(?<=@)sha256:\w+/.exec(stdout)?.[0] ?? (await engine.images.digestInRegistry(image, REGISTRY_TIMEOUT_MS));
    return digest === undefined ? [] : [[name, image.replace(/(:[\w.-]+)?(@.*)?$/, `@${digest}`)]];
  });
  return new Map((await Promise.all(asks)).flat());
}

/** The images that are here of the services that ask for a platform or write to a bind. A built one may be stale. */
async function imagesOf(engine: Engine, { services }: ComposeModel): Promise<[service: string, Image][]> {
  const looks = Object.entries(services).map(async ([name, service]): Promise<[string, Image][]> => {
    const { image, build, volumes = [] } = service;
    const platform = platformOf(service);
    const matters = platform || volumes.some(({ type, read_only }) => type === "bind" && !read_only);
    const found =
      matters && image && !build ? await unlessMissing(engine.images.inspectFor(image, platform)) : undefined;
    return found ? [[name, found]] : [];
  });
  return (await Promise.all(looks)).flat();
}
