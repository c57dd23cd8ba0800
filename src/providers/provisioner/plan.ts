import type { RunContext } from "../../context.js";
import { type ForeignResources, fullTag } from "../../isolation/foreign.js";
import type { Change } from "../../isolation/outcome.js";
import { optionalEngine } from "../../platforms/docker/connection.js";
import type { Plan, Stack } from "../provider.js";
import { readBaseline } from "./baseline.js";
import { STARTING } from "./command-claims.js";
import { type ResolvedCommand, resolveCommands, sourcesOf } from "./commands.js";
import { launchProvisioned } from "./launch.js";
import { judgeCommands } from "./preflight.js";

export async function planProvisioner(context: RunContext): Promise<Plan> {
  const { project } = context.place;
  if (!(await optionalEngine(context))) {
    const launch = (): Promise<Stack> => launchProvisioned(context, { commands: [] });
    return { project, changes: [], refusals: [], separation: {}, ownProjects: [], launch };
  }

  const [others, launching, removing] = await Promise.all([
    readBaseline(context),
    resolveCommands(context, sourcesOf(context, "launch"), false),
    resolveCommands(context, sourcesOf(context, "teardown"), true),
  ]);
  const { refusals, separation } = await judgeCommands(context, [...launching, ...removing], others);
  const starting = launching.filter(({ invocation }) => STARTING.includes(invocation.verb));
  return {
    project: starting[0]?.model.name ?? project,
    changes: starting.flatMap((command) => warningsOf(context, command, others)),
    refusals,
    // A script's stack cannot be compared before it runs, and a check must not pass on nothing.
    separation: starting.length === 0 && refusals.length === 0 ? {} : separation,
    ownProjects: [...new Set(starting.flatMap(({ written }) => written?.name ?? []))],
    compose: starting[0]?.model,
    sources: async (layout) => (await import("./sources.js")).provisionedSources(context, layout),
    launch: () => launchProvisioned(context, { commands: starting, before: others }),
  };
}

function warningsOf({ place }: RunContext, { model, invocation }: ResolvedCommand, others: ForeignResources): Change[] {
  const warnings: Change[] = [];
  if (!model.name.includes(place.slot)) {
    const message = `the project "${model.name}" has no {slot} in its name, so two runs at once would share it`;
    warnings.push({ rule: "project", message, warning: true });
  }
  for (const [service, { build, image }] of Object.entries(model.services)) {
    if (!build || !image || invocation.options.includes("--build") || !others.tags.has(fullTag(image))) continue;
    const message = `runs the ${image} that is here already, not a build of this code; launch.compose builds under a tag of its own`;
    warnings.push({ rule: "image", service, message, warning: true });
  }
  return warnings;
}
