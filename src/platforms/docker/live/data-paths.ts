import { isAbsolute } from "node:path";
import type { RunContext } from "../../../context.js";
import { openDisk } from "../../../host/disk.js";
import { noRepo, readRepo } from "../../../host/git-files.js";
import { isVacant, kindOf, realPath } from "../../../host/paths.js";
import { contentsOf, notCodeWithin } from "../../../isolation/binds/contents.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import { COMPOSE_PROJECT } from "../../../isolation/labels.js";
import { type ComposeModel, literal } from "../../../isolation/model.js";
import { isSystemPath, within } from "../../../isolation/paths.js";
import { bindsOf, deviceOf, type Inventory, liveData } from "../inventory.js";
import { findCheckouts, inEachCheckout } from "./checkouts.js";
import { readOwnStack } from "./own-stack.js";

/** What the live containers and volumes write to on the host, and what the compose files would have them write to. */
export async function findDataPaths(
  context: RunContext,
  { containers, volumes }: Omit<Inventory, "networks">,
): Promise<UsedPath[]> {
  const { place } = context;
  const started = containers.flatMap(({ Labels }) => Labels[`${COMPOSE_PROJECT}.working_dir`] ?? []);
  const [model, checkouts] = await Promise.all([readOwnStack(context), findCheckouts(context, started)]);
  const declared = (model ? writtenBy(model) : [])
    .flatMap((path) => inEachCheckout(path.real, checkouts).map((real) => ({ ...path, real: realPath(real) })))
    .filter(({ real }) => !isVacant(real));
  const written = [...containers.flatMap(bindsOf), ...declared].filter(
    ({ real, writable }) =>
      writable &&
      !isSystemPath(real) &&
      !["socket", "device"].includes(kindOf(real)) &&
      // Neither the run's own folders, nor a /tmp that holds them.
      !within(real, place.scratch) &&
      !within(place.scratch, real),
  );
  const paths = written.map(({ real }) => real);
  // A worktree may lie inside another.
  const innermostFirst = checkouts.all.toSorted((a, b) => b.length - a.length);
  const repos = await Promise.all(innermostFirst.map((top) => readRepo(top, paths)));
  const disk = openDisk();
  const dataIn = (used: UsedPath): UsedPath[] => {
    const repo = repos.find(({ root }) => within(used.real, root)) ?? noRepo(checkouts.root);
    const evidence = { repo, disk, liveData: [], isApart: () => false };
    const entry = { path: used.real, isFolder: kindOf(used.real) === "folder" };
    const { kind } = contentsOf(entry, evidence, { inVolume: false, asSettings: false });
    // Such as the test reports of an earlier run.
    if (kind === "disposable" && used.declaredBy) return [];
    const isSource = kind === "code" && within(used.real, repo.root) && repo.status(used.real) !== "ignored";
    if (!isSource || isVacant(used.real)) return [used];
    const inner = entry.isFolder ? [...notCodeWithin(used.real, evidence)] : [];
    return inner.flatMap(({ path, contents }) => (contents.kind === "data" ? [{ ...used, real: path }] : []));
  };
  const data = [...written.flatMap(dataIn), ...volumes.flatMap(deviceOf), ...liveData(context)];
  return [...new Map(data.toReversed().map((used) => [used.real, used])).values()].reverse();
}

function writtenBy({ services, volumes = {} }: ComposeModel): UsedPath[] {
  return Object.entries(services).flatMap(([name, service]) =>
    (service.volumes ?? []).flatMap(({ type, source = "", read_only }) => {
      const path = literal((type === "bind" ? source : volumes[source]?.driver_opts?.device) ?? "");
      const user = `service ${name} of the live stack`;
      return isAbsolute(path) && !read_only ? [{ real: realPath(path), writable: true, user, declaredBy: name }] : [];
    }),
  );
}
