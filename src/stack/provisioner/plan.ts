import { fullTag, type Others } from "../../isolation/others.js";
import type { Change } from "../../isolation/rule.js";
import type { RunContext } from "../context.js";
import type { Plan } from "../provider.js";
import { carriesSlot, readBaseline } from "./baseline.js";
import { STARTING } from "./command-claims.js";
import { type ResolvedCommand, resolveCommands, sourcesOf } from "./commands.js";
import { Launch } from "./launch.js";
import { judgeCommands, type Verdict } from "./prevent.js";

export async function planProvisioner(context: RunContext): Promise<Plan> {
  const { place, ledger } = context;
  const hasEngine = await context.engine().then(
    () => true,
    () => false,
  );
  if (!hasEngine) return planOf(context, undefined, [], { refusals: [], separation: {}, shares: false });

  const [others, launching, removing] = await Promise.all([
    readBaseline(context),
    resolveCommands(context, sourcesOf(context, "launch"), false),
    resolveCommands(context, sourcesOf(context, "teardown"), true),
  ]);
  const commands = [...launching, ...removing];
  const verdict = await judgeCommands(context, commands, others);
  const starting = launching.filter(({ invocation }) => STARTING.includes(invocation.verb));
  // A script's stack cannot be compared before it runs, and a check must not pass on nothing.
  if (starting.length === 0 && !verdict.shares) verdict.separation = {};
  if (verdict.refusals.length === 0 && ledger.record.docker) {
    const own = starting.map(({ model }) => model.name).filter((name) => carriesSlot(name, place));
    ledger.update((record) => Object.assign(record, { projects: [...new Set([...record.projects, ...own])] }));
  }
  return {
    ...planOf(context, others, commands, verdict),
    project: starting[0]?.model.name ?? place.project,
    changes: starting.flatMap((command) => warningsOf(context, command, others)),
    ownProjects: [...new Set(starting.flatMap(({ ownProject }) => ownProject ?? []))],
    compose: starting[0]?.model,
  };
}

function planOf(context: RunContext, before: Others | undefined, commands: ResolvedCommand[], verdict: Verdict): Plan {
  const launch = new Launch(context, before, commands, verdict.shares);
  return {
    project: context.place.project,
    changes: [],
    refusals: verdict.refusals,
    separation: verdict.separation,
    ownProjects: [],
    guardSteps: (run) => launch.steps(run).catch((error: unknown) => launch.salvage(error)),
    launch: () => launch.start().catch((error: unknown) => launch.salvage(error)),
  };
}

function warningsOf({ place }: RunContext, { model, invocation }: ResolvedCommand, others: Others): Change[] {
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
