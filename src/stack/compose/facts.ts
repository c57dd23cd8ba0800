import { join } from "node:path";
import { type Engine, unlessMissing } from "../../docker/engine.js";
import { publishing } from "../../docker/publishing.js";
import { hostPathsOf } from "../../isolation/binds/mounts.js";
import { type ComposeModel, literal } from "../../isolation/model.js";
import type { Others } from "../../isolation/others.js";
import { within } from "../../isolation/paths.js";
import type { Facts } from "../../isolation/rule.js";
import { refreshesImage } from "../../isolation/rules/images.js";
import type { ComposeOptions } from "../../manifest/schema/launch.js";
import { renderText } from "../../manifest/template.js";
import type { RunContext } from "../context.js";
import { describePaths, manifestPath, realPath } from "../survey/host-paths.js";
import { readTags } from "../survey/others.js";
import { readRepo } from "../survey/repo.js";
import { hostRoutes } from "../survey/routes.js";
import { dockerfilesOf } from "./base-builds.js";
import type { Resolved } from "./resolve.js";

/** Looks at what the rules need to know, and only at what this model gives them cause to. */
export async function gatherFacts(
  context: RunContext,
  options: ComposeOptions,
  { model, ownProject }: Resolved,
  others: Others,
): Promise<Omit<Facts, "ports">> {
  const { place, scope } = context;
  const engine = await context.engine();
  const services = Object.values(model.services);
  const [scratch = "", workdir = ""] = [place.scratch, place.workdir].map(realPath);
  const isFresh = within(workdir, scratch);
  const paths = describePaths(hostPathsOf(model), engine.endpoint.host);
  const written = services
    .flatMap(({ volumes = [] }) => volumes.filter(({ type, read_only }) => type === "bind" && !read_only))
    .flatMap(({ source = "" }) => paths.get(literal(source))?.real ?? []);
  const [repo, tags, { bind, dial }, platforms] = await Promise.all([
    readRepo(isFresh ? realPath(place.src) : workdir, written),
    services.some(refreshesImage) ? readTags(engine) : others.tags,
    publishing(engine, context.environment()),
    platformsOf(engine, model),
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
    bindModes: new Map(modes.map(([path, mode]) => [manifestPath(renderText(path, scope), workdir), mode])),
    paths,
    platforms,
    dockerfiles: dockerfilesOf(model),
  };
}

async function platformsOf(engine: Engine, { services }: ComposeModel): Promise<Map<string, string>> {
  const platforms = new Map<string, string>();
  for (const [name, { platform, image, build }] of Object.entries(services)) {
    const found = platform && image && !build ? await unlessMissing(engine.images.inspect(image)) : undefined;
    if (found) platforms.set(name, `${found.Os}/${found.Architecture}`);
  }
  return platforms;
}
