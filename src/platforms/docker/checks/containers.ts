import { setTimeout as sleep } from "node:timers/promises";
import type { CheckContext } from "../../../checks/context.js";
import { listed } from "../../../checks/finding.js";
import { COMPOSE_PROJECT, ROLE_LABEL, SLOT_LABEL } from "../../../isolation/labels.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import type { ContainerSummary } from "../engine/container-types.js";
import type { Filters } from "../engine/transport.js";
import { nameOf } from "../inventory.js";

/** How long one-shots get to end before launch's count is taken as too high. */
const ONE_SHOT_GRACE_MS = 3000;

export async function containersRunning(expected: number, look: CheckContext): Promise<Finding> {
  const deadline = Date.now() + (look.phase === "launch" ? ONE_SHOT_GRACE_MS : 0);
  for (;;) {
    const containers = await serviceContainers(look);
    const running = containers.filter(({ State }) => State === "running").length;
    if (running <= expected || Date.now() >= deadline) return tally(running, expected, "running", containers, look);
    await sleep(50, undefined, { signal: look.context.signal });
  }
}

export async function containersRemaining(expected: number, look: CheckContext): Promise<Finding> {
  const containers = await serviceContainers(look);
  return tally(containers.length, expected, "left", containers, look);
}

/** The run's containers, less those that testenv adds for its own needs. */
export async function serviceContainers(look: CheckContext): Promise<ContainerSummary[]> {
  return (await runContainers(look)).filter(({ Labels }) => !(ROLE_LABEL in Labels));
}

/** The containers with the run's slot label, or in one of its projects. */
export async function runContainers(look: CheckContext): Promise<ContainerSummary[]> {
  const { place, signal } = look.context;
  const engine = await look.context.engine();
  const filters: Filters[] = [
    { label: [`${SLOT_LABEL}=${place.slot}`] },
    ...runProjects(look).map((project) => ({ label: [`${COMPOSE_PROJECT}=${project}`] })),
  ];
  const lists = await Promise.all(filters.map((filter) => engine.containers.list(filter, { signal })));
  const older = new Set(look.watch().first.containers.map(({ id }) => id));
  const byId = new Map(lists.flat().map((container) => [container.Id, container]));
  return [...byId.values()].filter(({ Id }) => !older.has(Id)).sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
}

export function runProjects({ context, caller }: CheckContext): string[] {
  const { projects, layout = caller.reach.stack()?.layout } = context.ledger.record;
  return [...new Set([layout?.project ?? context.place.project, ...projects])];
}

/** Whether the launch can have started a container. Host processes alone do not. */
export function launchesContainers({ context }: CheckContext): boolean {
  const { compose, provisioner, steps } = context.loaded.manifest.phases.launch ?? {};
  return Boolean(compose || provisioner || steps);
}

function tally(count: number, expected: number, state: string, all: ContainerSummary[], look: CheckContext): Finding {
  const found = `${counted(count, "container")} ${state} in project ${runProjects(look).join(", ")}`;
  const which =
    all.length > 0 ? `: ${listed(all.map((container) => `${nameOf(container)} (${container.State})`))}` : "";
  return count === expected
    ? { status: "pass", detail: found + which }
    : { status: "fail", detail: `expected ${expected}, found ${found}${which}` };
}
