import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ActionQueue, groupsOf } from "../actions/queue.js";
import { allSettledOrThrow } from "../host/settle.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Action } from "../manifest/schema/actions.js";
import { startsOneAtATime } from "../manifest/uses.js";
import type { ActionResult, RunEvent } from "../result/schema.js";
import { type FinishedRun, finish } from "./finish.js";
import { tearDownOrKeep } from "./leave-up.js";
import type { AttemptOptions } from "./options.js";
import { teardown, test } from "./phases/index.js";
import { notReached } from "./phases/test.js";
import type { Session } from "./session.js";
import { type Started, start } from "./start.js";

/** The first stack's events tell of the run's phases and services. Of another's, these would only repeat them. */
const REPEATED = /^(run|phase|service|step)\.|^change$/;

/** How many stacks a run needs whose actions reset. */
export function stackCount({ manifest }: LoadedManifest, options: AttemptOptions, selected: Action[]): number {
  return Math.min(options.concurrency ?? manifest.phases.test.concurrency ?? 1, groupsOf(manifest, selected).length);
}

/** One run on several stacks. Each has a session and a slot of its own, and the first tells for all. */
export async function runOnStacks(
  loaded: LoadedManifest,
  options: AttemptOptions,
  selected: Action[],
  count: number,
): Promise<FinishedRun> {
  const all = await startStacks(loaded, options, count);
  const [{ session: first, provenance }] = all;
  const sessions = all.map(({ session }) => session);
  const unrun = "an earlier phase did not pass";
  let actions = notReached(first, selected, unrun);
  if (all.every(({ ready }) => ready)) {
    const queue = new ActionQueue(first.context, selected);
    await Promise.all(sessions.map((session) => test(Object.assign(session, { queue }), selected)));
    const resultOf = (name: string): ActionResult | undefined =>
      sessions.find(({ results }) => results.has(name))?.results.get(name);
    const crashTests = sessions
      .flatMap((it) => it.crashTests)
      .sort((a, b) => Number(a.status === "fail") - Number(b.status === "fail"));
    actions = [
      ...notReached(first, selected, "the run was interrupted").map((it) => resultOf(it.name) ?? it),
      ...new Map(crashTests.map((it) => [it.name, it])).values(),
    ];
  }
  await Promise.all(sessions.map(tearDownOrKeep));
  await Promise.all(sessions.slice(1).map((session) => session.close()));
  for (const session of sessions.slice(1)) absorb(first, session);
  return finish(first, { provenance, actions, unrun });
}

async function startStacks(
  loaded: LoadedManifest,
  options: AttemptOptions,
  count: number,
): Promise<[Started, ...Started[]]> {
  const started: Started[] = [];
  const early: RunEvent[] = [];
  const passOn = (event: RunEvent): void => {
    const isRepeat =
      event.type === "warning" &&
      started[0]?.session.context.journal.events.some(({ message }) => message === event.message);
    if (REPEATED.test(event.type ?? "") || isRepeat) return;
    if (started[0]) started[0].session.context.journal.add(event);
    else early.push(event);
  };
  const startOne = async (index: number): Promise<void> => {
    const own = index === 0 ? options : { ...options, slot: undefined, onEvent: passOn };
    started[index] = await start(loaded, own, { withStack: true });
    if (index === 0) for (const event of early) passOn(event);
  };
  const indexes = Array.from({ length: count }, (_, index) => index);
  try {
    if (!startsOneAtATime(loaded.manifest)) await allSettledOrThrow(indexes.map(startOne));
    else for (const index of indexes) if (started.every(({ ready }) => ready)) await startOne(index);
  } catch (error) {
    await Promise.all(started.map(({ session }) => teardown(session).then(() => session.close())));
    throw error;
  }
  return started as [Started, ...Started[]];
}

/** Takes another stack's phases and logs into the first one's result and folder. */
function absorb(first: Session, other: Session): void {
  const { place, ledger } = other.context;
  first.phases.absorb(other.phases, `on the stack ${place.slot}`);
  if (ledger.record.kept) {
    first.context.journal.warn(`another stack of this run is kept: reach it with --slot ${place.slot}`);
    return;
  }
  const logs = join(first.context.place.folder, "logs");
  mkdirSync(logs, { recursive: true });
  if (existsSync(join(place.folder, "logs"))) renameSync(join(place.folder, "logs"), join(logs, place.slot));
  rmSync(place.folder, { recursive: true, force: true });
}
