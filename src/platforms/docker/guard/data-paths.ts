import { statSync } from "node:fs";
import { isSystemPath, within } from "../../../isolation/paths.js";
import { renderText } from "../../../manifest/template.js";
import { manifestPath, realPath } from "../../../stack/survey/host-paths.js";
import { bindSource } from "../../../stack/survey/others.js";
import type { Owner } from "./policy.js";
import type { Setting } from "./routes.js";

export interface DataPath {
  /** With symbolic links resolved. */
  path: string;
  owner: Owner;
  waivers: string[];
}

/** The host paths that hold the data of the live stack, other Compose projects and other runs. Outer ones come first. */
export async function othersData({ context, engine, owners }: Setting): Promise<DataPath[]> {
  const { place, loaded, scope } = context;
  const [containers, volumes] = await Promise.all([engine.containers.list(), engine.volumes.list()]);
  const live = (loaded.manifest.live?.data ?? []).map((it) => manifestPath(renderText(it, scope), place.src));
  const ours = [place.src, place.workdir, place.scratch].map(realPath);
  const mounted = [
    ...containers.flatMap((container) => {
      const owner = owners.ofContainer(container);
      // What another run binds is its own scratch folder, or shared by everybody.
      const isData = (Source: string): boolean =>
        owner.is !== "other-run" || Source.includes(`/testenv-${owner.slot}/`);
      return (container.Mounts ?? [])
        .filter(({ Type, RW, Source }) => Type === "bind" && RW && isData(Source))
        .map(({ Source }) => ({ path: bindSource(Source), owner }));
    }),
    ...volumes.flatMap(({ Labels, Options }) =>
      Options?.device?.startsWith("/") ? [{ path: bindSource(Options.device), owner: owners.byLabels(Labels) }] : [],
    ),
  ].filter(({ path }) => !isSystemPath(path) && !ours.some((folder) => within(folder, path)) && !isSpecial(path));
  const stored = volumes.map(({ Labels, Mountpoint }) => ({ path: Mountpoint, owner: owners.byLabels(Labels) }));
  return [
    ...live.map((path) => ({ path, owner: { is: "project", name: "the live stack" } as Owner })),
    ...mounted,
    ...stored,
  ]
    .filter(({ path, owner }) => path && owner.is !== "run" && owner.is !== "nobody")
    .map((found) => ({ ...found, waivers: ["disjointDataDir"] }))
    .sort((a, b) => a.path.length - b.path.length);
}

/** A socket or a device holds no data. */
function isSpecial(path: string): boolean {
  try {
    const stats = statSync(path);
    return !stats.isDirectory() && !stats.isFile();
  } catch {
    return false;
  }
}
