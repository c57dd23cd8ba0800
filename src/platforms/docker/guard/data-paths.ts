import { kindOf, realPath } from "../../../host/paths.js";
import { isSystemPath, within } from "../../../isolation/paths.js";
import { SCRATCH_PREFIX } from "../../../ownership/record.js";
import { bindSource, deviceOf } from "../inventory.js";
import type { Owner } from "./policy.js";
import type { Setting } from "./setting.js";

export interface DataPath {
  /** With symbolic links resolved. */
  path: string;
  owner: Owner;
}

/** The host paths that hold the data of the live stack, other Compose projects and other runs. Outer ones come first. */
export async function othersData({ context, engine, owners, liveData }: Setting): Promise<DataPath[]> {
  const [live, containers, volumes] = await Promise.all([liveData(), engine.containers.list(), engine.volumes.list()]);
  const { src, workdir, scratch } = context.place;
  const ours = [src, workdir, scratch].map(realPath);
  const binds = containers.flatMap((container) =>
    (container.Mounts ?? [])
      .filter(({ Type, RW }) => Type === "bind" && RW)
      .map(({ Source }) => ({ path: bindSource(Source), owner: owners.ofContainer(container) })),
  );
  const devices = volumes.flatMap((volume) =>
    deviceOf(volume).map(({ real }) => ({ path: real, owner: owners.byLabels(volume.Labels) })),
  );
  const stored = volumes.map(({ Mountpoint, Labels }) => ({ path: Mountpoint, owner: owners.byLabels(Labels) }));
  const isData = ({ path, owner }: DataPath): boolean =>
    // In the checkout most of what is mounted is code, and `liveData` knows what is not.
    !ours.some((folder) => within(folder, path) || within(path, folder)) &&
    !isSystemPath(path) &&
    !["socket", "device"].includes(kindOf(path)) &&
    // Outside its scratch folder, another run binds only what everybody may, such as a cache.
    (owner.is !== "other-run" || path.includes(`/${SCRATCH_PREFIX}${owner.slot}/`));
  const isOthers = ({ path, owner }: DataPath): boolean => path !== "" && owner.is !== "run" && owner.is !== "nobody";
  return [
    ...live
      .filter(({ real }) => !ours.some((folder) => within(folder, real)))
      .map(({ real, user }): DataPath => ({ path: real, owner: { is: "project", name: user } })),
    ...[...binds, ...devices].filter(isOthers).filter(isData),
    ...stored.filter(isOthers),
  ].sort((a, b) => a.path.length - b.path.length);
}
