import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { kindOf } from "../../host/paths.js";
import { chosenMode } from "../../isolation/binds/mode.js";
import { bindsOf } from "../../isolation/binds/mounts.js";
import { literal } from "../../isolation/model.js";
import { shortPath, within } from "../../isolation/paths.js";
import type { Draft, Facts } from "../../isolation/rule.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import { engineSees } from "../../platforms/docker/engine/visibility.js";
import type { PlanInputs } from "./isolate.js";
import { AT_COMPOSE } from "./resolve.js";

/** In place of a path that it does not have, an engine makes an empty folder, mounts that, and keeps it. */
export async function assertEngineSees(context: RunContext, draft: Draft, facts: Omit<Facts, "ports">): Promise<void> {
  const { place, signal } = context;
  const engine = await engineOf(context);
  const hasFiles = (source: string): boolean => {
    const host = facts.paths.get(source);
    if (host === undefined || !within(host.real, facts.repo.root)) return false;
    return host.kind === "file" || (host.kind === "folder" && facts.disk.entries(host.real)?.length !== 0);
  };
  const mounts = draft.services.flatMap(([, { volumes = [] }]) => volumes.filter(({ type }) => type === "bind"));
  const direct = new Set(mounts.map(({ source = "" }) => literal(source)).filter(hasFiles));
  const paths = [...(draft.binds.length > 0 ? [place.scratch] : []), ...direct];
  const seen = await Promise.all(paths.map((path) => engineSees(engine, path, { signal })));
  const unseen = paths.filter((_, index) => !seen[index]);
  if (unseen.length === 0) return;

  const listed = (all: string[]): string => all.map((path) => shortPath(path, facts.workdir)).join(", ");
  if (unseen[0] === place.scratch) {
    throw new Failure(
      `the engine cannot see the run's private copy of ${listed(draft.binds.map(({ source }) => source))}`,
      {
        at: AT_COMPOSE,
        help: "set TMPDIR to a folder that has the same path here and on the engine's machine",
      },
    );
  }
  throw new Failure(`the engine cannot see ${listed(unseen)}, and would mount an empty folder there`, {
    at: AT_COMPOSE,
    help: "put the checkout in a folder that has the same path here and on the engine's machine",
  });
}

/** A stand-in must not make up for a source that Compose would insist on. Asked at launch, since a step may make it. */
export async function assertSourcesExist({ model, cli, facts }: PlanInputs): Promise<void> {
  const binds = Object.entries(model.services).flatMap(([name, service]) => bindsOf(name, service, model, facts));
  const missing = binds.filter(
    ({ mount: { bind }, host: { real } }) =>
      bind !== undefined &&
      bind.create_host_path !== true &&
      !(bind.selinux && bind.create_host_path === undefined) &&
      (!facts.engineElsewhere || within(real, facts.repo.root)) &&
      chosenMode(real, facts) === undefined &&
      kindOf(real) === "missing",
  );
  let refused = missing.find(({ mount }) => mount.bind?.create_host_path === false);
  if (refused === undefined && missing.length > 0 && (await leavesOutFalse(cli))) refused = missing[0];
  if (refused === undefined) return;
  const shown = shortPath(refused.source, facts.workdir);
  throw new Failure(`service "${refused.name}" binds ${shown}, which does not exist, and create_host_path is off`, {
    at: AT_COMPOSE,
    help: `make it, or start without it: \`binds: { ${JSON.stringify(shown)}: empty }\` under launch.compose`,
  });
}

/** Compose prints `create_host_path` only where it is true, or, from version 5, only where it is false. */
async function leavesOutFalse(cli: ComposeCli): Promise<boolean> {
  const input = JSON.stringify({ services: { probe: { image: "probe", volumes: ["/probe:/probe"] } } });
  const { services } = await cli.resolve(["-p", "probe", "-f", "-"], { input });
  return services.probe?.volumes?.[0]?.bind?.create_host_path === true;
}
