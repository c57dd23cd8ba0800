import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import type { ForeignResources } from "../../isolation/foreign.js";
import { COMPOSE_PROJECT, SLOT_LABEL } from "../../isolation/labels.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { isService } from "../../platforms/docker/containers/project.js";
import type { ContainerSummary } from "../../platforms/docker/engine/container-types.js";
import { refusalFailure, type Stack } from "../provider.js";
import { readBaseline } from "./baseline.js";
import { type ResolvedCommand, resolveCommands, sourcesOf } from "./commands.js";
import { judgeCommands } from "./preflight.js";
import { AT_PROVISIONER, type Report, readReport } from "./report.js";
import { runProvisioner } from "./run.js";
import { openStack } from "./stack.js";

interface Planned {
  /** The plain commands that start services. None of their projects is another's. */
  commands: ResolvedCommand[];
  /** Undefined when no engine answers. */
  before?: ForeignResources;
}

/** Runs the provisioner as written, behind the guards, and finds the stack that it or the launch's steps left. */
export async function launchProvisioned(context: RunContext, planned: Planned): Promise<Stack> {
  const { steps, provisioner } = context.loaded.manifest.phases.launch ?? {};
  const again = steps && provisioner && planned.before ? await judgeAgain(context) : [];
  const commands = [...planned.commands, ...again];
  const { stdout = "", failure } = provisioner === undefined ? {} : await runProvisioner(context, provisioner);
  const report = readReport(stdout);
  const stack = await openStack(
    context,
    await findProject(context, { ...planned, commands }, report),
    report,
    commands,
  );
  if (failure === undefined) return stack;
  // What it did start has logs, and the teardown's placeholders follow its report.
  stack.detach();
  if (stack.layout.project ?? report.reported) {
    context.ledger.update((record) => Object.assign(record, { layout: stack.layout }));
  }
  throw failure;
}

/** The launch's steps may have written the files that the provisioner reads. */
async function judgeAgain(context: RunContext): Promise<ResolvedCommand[]> {
  const sources = sourcesOf(context, "launch").filter(({ at }) => at[2] === "provisioner");
  const [commands, others] = await Promise.all([resolveCommands(context, sources, true), readBaseline(context)]);
  const { refusals } = await judgeCommands(context, commands, others);
  if (refusals.length > 0) throw refusalFailure(refusals);
  return commands;
}

/** The reported project, else one that a plain command or the run named, else one whose containers carry the run's label. */
async function findProject(
  context: RunContext,
  { commands, before }: Planned,
  { reported }: Report,
): Promise<string | undefined> {
  if (before === undefined) return undefined;
  if (reported?.project !== undefined) return requireNew(reported.project, before);
  const { slot, project } = context.place;
  const all = await (await engineOf(context)).containers.list({ label: [COMPOSE_PROJECT] });
  const named = [...commands.map(({ model }) => model.name), project];
  const projects = (containers: ContainerSummary[]): string[] =>
    containers.flatMap(({ Labels }) => Labels[COMPOSE_PROJECT] ?? []);
  const labelled = all.filter(({ Labels }) => Labels[SLOT_LABEL] === slot && isService(Labels));
  return named.find((name) => projects(all).includes(name)) ?? projects(labelled)[0];
}

/** testenv's own `service:` commands go to a reported project, and no guard stands before those. */
function requireNew(project: string, before: ForeignResources): string {
  const member = before.containers.find(({ labels }) => labels[COMPOSE_PROJECT] === project);
  if (member === undefined) return project;
  throw new Failure(
    `the provisioner reported the project "${project}", which is not the run's: it holds ${member.name}`,
    {
      at: AT_PROVISIONER,
      help: "have it start a project of its own, such as $COMPOSE_PROJECT_NAME",
    },
  );
}
