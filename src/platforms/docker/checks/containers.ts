import type { CheckContext } from "../../../checks/context.js";
import { countIs } from "../../../checks/finding.js";
import { poll } from "../../../host/poll.js";
import { compareText } from "../../../host/text-order.js";
import { COMPOSE_PROJECT, ROLE_LABEL, SLOT_LABEL } from "../../../isolation/labels.js";
import type { Finding } from "../../../result/schema.js";
import { engineOf } from "../connection.js";
import type { ContainerSummary } from "../engine/container-types.js";
import type { Filters } from "../engine/transport.js";
import { nameOf } from "../inventory.js";
import type { LiveWatch } from "../live/watch.js";
import { withoutInherited } from "../owned.js";

export interface DockerCheckContext extends CheckContext {
  /** Throws why the watch on the live stack could not start. */
  watch(): LiveWatch;
}

/** How long one-shots get to end before launch's count is taken as too high. */
const ONE_SHOT_GRACE_MS = 3000;

export async function containersRunning(expected: number, check: DockerCheckContext): Promise<Finding> {
  const timeoutMs = check.phase === "launch" ? ONE_SHOT_GRACE_MS : 0;
  let containers: ContainerSummary[] = [];
  const running = (): number => containers.filter(({ State }) => State === "running").length;
  for await (const _ of poll({ pauseMs: 50, timeoutMs, signal: check.context.signal })) {
    containers = await serviceContainers(check);
    if (running() <= expected) break;
  }
  return tally(running(), expected, "running", containers, check);
}

export async function containersRemaining(expected: number, check: DockerCheckContext): Promise<Finding> {
  const containers = await serviceContainers(check);
  return tally(containers.length, expected, "left", containers, check);
}

/** The run's containers, less those that testenv adds for its own needs. */
export async function serviceContainers(check: DockerCheckContext): Promise<ContainerSummary[]> {
  return (await runContainers(check)).filter(({ Labels }) => !(ROLE_LABEL in Labels));
}

/** The containers with the run's slot label, or in one of its projects. */
export async function runContainers(check: DockerCheckContext): Promise<ContainerSummary[]> {
  const { place, signal } = check.context;
  const engine = await engineOf(check.context);
  const filters: Filters[] = [
    { label: [`${SLOT_LABEL}=${place.slot}`] },
    ...runProjects(check).map((project) => ({ label: [`${COMPOSE_PROJECT}=${project}`] })),
  ];
  const lists = await Promise.all(filters.map((filter) => engine.containers.list(filter, { signal })));
  const older = new Set(check.watch().first.containers.map(({ id }) => id));
  const byId = new Map(lists.flat().map((container) => [container.Id, container]));
  const newer = [...byId.values()].filter(({ Id }) => !older.has(Id));
  const run = { ...check.context.ledger.record, projects: runProjects(check) };
  return (await withoutInherited(engine, run, newer, { signal })).sort((a, b) => compareText(nameOf(a), nameOf(b)));
}

export function runProjects({ context, caller }: DockerCheckContext): string[] {
  const { projects, layout = caller.stacks.stack()?.layout } = context.ledger.record;
  return [...new Set([layout?.project ?? context.place.project, ...projects])];
}

function tally(
  count: number,
  expected: number,
  state: string,
  all: ContainerSummary[],
  check: DockerCheckContext,
): Finding {
  const states = all.map((container) => ({ name: nameOf(container), state: container.State }));
  return countIs(expected, count, `${state} in project ${runProjects(check).join(", ")}`, states);
}
