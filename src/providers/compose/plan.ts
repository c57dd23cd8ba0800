import type { RunContext } from "../../context.js";
import { realPath } from "../../host/paths.js";
import { claimsOf } from "../../isolation/claims.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Refusal } from "../../isolation/outcome.js";
import { overlapsOf } from "../../isolation/overlap.js";
import { within } from "../../isolation/paths.js";
import { separationOf } from "../../isolation/separation.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { isDesktop } from "../../platforms/docker/engine/location.js";
import { foreignResources, readInventory } from "../../platforms/docker/inventory.js";
import type { Plan, Sources } from "../provider.js";
import { composeOptions } from "./declaration.js";
import { gatherFacts } from "./facts.js";
import { type Isolated, isolate, type PlanInputs } from "./isolate.js";
import { noteRenamed } from "./renamed.js";
import { type Additions, AT_COMPOSE, resolveStack, sourceOf } from "./resolve.js";
import { startIsolated } from "./start.js";

export async function planCompose(context: RunContext): Promise<Plan> {
  // The launch will ask, and the engine is slow to tell.
  engineOf(context)
    .then(isDesktop)
    .catch(() => {});
  const inputs = await gatherGroundwork(context);
  const isolated = await isolate(context, inputs);
  noteRenamed(context, inputs, isolated.model);
  const { separation, refusals } = verify(isolated, inputs);
  return {
    project: isolated.model.name,
    changes: isolated.changes,
    refusals: [...isolated.refusals, ...refusals],
    separation,
    ownProjects: inputs.ownProject === undefined ? [] : [inputs.ownProject],
    compose: isolated.model,
    sources: () => plannedSources(context, inputs, isolated),
    launch: (options) => startIsolated(context, inputs, isolated, options),
    async forecast() {
      const { forecast, plannedLaunch } = await import("./checkpoint/index.js");
      return forecast(plannedLaunch(context, inputs, isolated));
    },
  };
}

export async function plannedSources(
  context: RunContext,
  { model }: PlanInputs,
  { draft }: Isolated,
): Promise<Sources> {
  const { files, envFiles } = sourceOf(context);
  const emptied = draft.binds.filter(({ mode }) => mode === "empty").map(({ source }) => source);
  const sources = await (await import("./sources.js")).sourcesOf(context, model, emptied);
  return { ...sources, settingFiles: [...files, ...envFiles].map(realPath) };
}

/** The subnets of the run's networks, and of `earlier`, are kept. */
export async function gatherGroundwork(
  context: RunContext,
  added?: Additions,
  earlier?: ComposeModel,
): Promise<PlanInputs> {
  const options = composeOptions(context.loaded.manifest.phases.launch?.compose ?? true);
  const inventory = readInventory(context);
  const [resolved, others] = await Promise.all([
    resolveStack(context, added),
    inventory.then((all) => foreignResources(context, all)),
  ]);
  context.ports.avoid(others.containers.flatMap(({ ports }) => ports.map(({ port }) => port)));
  const chosenSubnets = new Map<string, string[]>();
  for (const { name = "", ipam } of Object.values(earlier?.networks ?? {})) {
    chosenSubnets.set(
      name,
      (ipam?.config ?? []).flatMap(({ subnet }) => subnet ?? []),
    );
  }
  for (const { Name, IPAM } of (await inventory).networks) {
    chosenSubnets.set(
      Name,
      (IPAM.Config ?? []).flatMap(({ Subnet }) => Subnet ?? []),
    );
  }
  const facts = { ...(await gatherFacts(context, options, resolved, others)), chosenSubnets };
  return { ...resolved, facts };
}

/** The rules are not taken on trust: what they left is compared with the machine, as a provisioner's stack is. */
function verify(
  { model, draft }: Isolated,
  { facts }: PlanInputs,
): { separation: Plan["separation"]; refusals: Refusal[] } {
  const claims = claimsOf(model, facts.paths);
  const isOwn = (path: string): boolean => [facts.copies, ...facts.ownFolders].some((folder) => within(path, folder));
  // Joined containers and host paths are left only where a rule refused them or `share` allowed them.
  const shared = [...draft.shared].filter((entry) => /(^|:)([./].*|network_mode|pid|ipc|volumes_from)$/.test(entry));
  const excused = draft.refusals.length === 0 && shared.length > 0;
  const paths = excused ? [] : claims.paths.filter(({ name }) => !isOwn(name));
  const overlaps = overlapsOf({ ...claims, paths, joined: excused ? [] : claims.joined }, facts.others);
  const separation = separationOf(claims, facts.others, overlaps);
  if (excused) {
    for (const check of ["disjointDockerProject", "disjointDataDir"] as const) {
      separation[check].detail += `; not compared, since share allows it: ${shared.join(", ")}`;
    }
  }
  const refusals = overlaps.map(({ rule, service, deed, why }) => ({
    rule,
    service,
    message: `the test stack would ${deed}. ${why}`,
    help: "run again under another slot",
    at: AT_COMPOSE,
  }));
  return { separation, refusals: draft.refusals.length > 0 ? [] : refusals };
}
