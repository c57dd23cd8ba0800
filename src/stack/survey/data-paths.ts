import { isAbsolute } from "node:path";
import { COMPOSE_PROJECT } from "../../isolation/labels.js";
import { type ComposeModel, literal } from "../../isolation/model.js";
import type { UsedPath } from "../../isolation/others.js";
import { isSystemPath, within } from "../../isolation/paths.js";
import type { RunContext } from "../context.js";
import { findCheckouts, inEachCheckout } from "./checkouts.js";
import { isVacant, kindOf, realPath } from "./host-paths.js";
import { bindsOf, deviceOf, type Inventory, liveData } from "./others.js";
import { readOwnStack } from "./own-stack.js";
import { readRepo } from "./repo.js";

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
  const repos = await Promise.all(checkouts.all.map((top) => readRepo(top, paths)));
  const isCode = (path: string): boolean => repos.some((repo) => path === repo.root || repo.tracks(path));
  const data = [...written.filter(({ real }) => !isCode(real)), ...volumes.flatMap(deviceOf), ...liveData(context)];
  return data.filter(({ real }, index) => data.findIndex((other) => other.real === real) === index);
}

function writtenBy({ services, volumes = {} }: ComposeModel): UsedPath[] {
  return Object.entries(services).flatMap(([name, service]) =>
    (service.volumes ?? []).flatMap(({ type, source = "", read_only }) => {
      const path = literal((type === "bind" ? source : volumes[source]?.driver_opts?.device) ?? "");
      const user = `service ${name} of the live stack`;
      return isAbsolute(path) && !read_only ? [{ real: realPath(path), writable: true, user }] : [];
    }),
  );
}
