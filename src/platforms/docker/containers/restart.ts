import { readFileSync } from "node:fs";
import { allSettledOrThrow } from "../../../host/settle.js";
import type { Container } from "../engine/container-types.js";
import { EngineError } from "../engine/engine.js";
import { blame } from "./blame.js";
import { ProcInspector } from "./inside.js";
import { byService, isRunning, serviceOf } from "./project.js";
import type { Readiness } from "./readiness.js";
import { needsOf } from "./stopping.js";

const GRACE_SECONDS = 1;
const SIGTERM_BIT = 1n << 14n;

export interface Restarting {
  readiness: Readiness;
  /** All of the project that are meant to run. */
  containers: Container[];
  /** For the wait on what others depend on. */
  timeoutMs: number;
  /** Starts a container that the engine's own call would leave incomplete. False for any other. */
  start?(container: Container): Promise<boolean>;
}

/** Starts these services over, with those that cannot go on without that, and resolves to them all. */
export async function restartInOrder(restarting: Restarting, services: string[]): Promise<string[]> {
  const { readiness, containers } = restarting;
  const done = new Set<string>();
  for (let due = services; due.length > 0; ) {
    const round = withFollowers(containers, due);
    await startOver(restarting, round);
    for (const container of round) done.add(serviceOf(container));
    // A proxy goes on dialling the address that it looked up as it started.
    const now = await Promise.all(round.map(({ Id }) => readiness.watch.current(Id)));
    const moved = round.filter((it, index) => isRunning(it) && addressesOf(it) !== addressesOf(now[index] ?? it));
    const misled = containers.filter(
      (it) => isRunning(it) && needsOf(it).some(({ service }) => moved.some((other) => serviceOf(other) === service)),
    );
    due = misled.map(serviceOf).filter((service) => !done.has(service));
  }
  return [...done];
}

/** With those that take up a one-shot's work, ask to restart with it, or have joined its network. */
function withFollowers(all: Container[], services: string[]): Container[] {
  const chosen = new Set(all.filter((it) => services.includes(serviceOf(it))));
  for (const leader of chosen) {
    const follows = (it: Container): boolean =>
      it.HostConfig.NetworkMode === `container:${leader.Id}` ||
      needsOf(it).some(
        ({ service, condition, restart }) =>
          service === serviceOf(leader) && (restart || condition === "service_completed_successfully"),
      );
    for (const follower of all.filter(follows)) chosen.add(follower);
  }
  return [...chosen];
}

async function startOver({ readiness, timeoutMs, start }: Restarting, round: Container[]): Promise<void> {
  const { watch, waits } = readiness;
  const { containers } = watch.engine;
  const starts = new Map<Container, Promise<void>>();
  const begin = async (container: Container): Promise<void> => {
    if (!(await start?.(container))) {
      await containers.start(container.Id).catch((error) => {
        throw error instanceof EngineError ? blame(container, `could not start: ${error.message}`) : error;
      });
    }
    readiness.forget(container.Id);
  };
  const startOnce = (container: Container): Promise<void> => {
    const starting = starts.get(container) ?? begin(container);
    starts.set(container, starting);
    return starting;
  };
  const services = byService(round);
  const turns = new Map<Container, Promise<void>>();
  const inTurn = (container: Container): Promise<void> => {
    const met = (): Promise<void>[] =>
      needsOf(container).flatMap(({ service, condition }) =>
        (services.get(service) ?? []).map(async (other) => {
          await inTurn(other);
          await readiness.condition((await watch.current(other.Id)) ?? other, condition, serviceOf(container));
        }),
      );
    const turn = turns.get(container) ?? Promise.all(met()).then(() => startOnce(container));
    turns.set(container, turn);
    return turn;
  };

  await readiness.whileStopped(round, async () => {
    try {
      await allSettledOrThrow(round.map((it) => containers.stop(it.Id, graceOf(readiness, it))));
      await waits.within(timeoutMs, Promise.all(round.map(inTurn)));
    } finally {
      // After a failure or an interrupt, nothing stays stopped.
      await Promise.allSettled(round.map(startOnce));
    }
  });
}

/** A container's first process never hears a signal for which it has no handler, so that wait would be for nothing. */
function graceOf({ watch }: Readiness, container: Container): number {
  if (container.Config.StopSignal || !new ProcInspector(watch.engine).isNear(container)) return GRACE_SECONDS;
  try {
    const masks = readFileSync(`/proc/${container.State.Pid}/status`, "latin1").matchAll(/^Sig(?:Cgt|Blk):\s(\w+)/gm);
    const isHeard = container.HostConfig.Init || [...masks].some(([, mask]) => BigInt(`0x${mask}`) & SIGTERM_BIT);
    return isHeard ? GRACE_SECONDS : 0;
  } catch {
    return GRACE_SECONDS;
  }
}

function addressesOf({ NetworkSettings }: Container): string {
  return String(Object.values(NetworkSettings.Networks).map(({ IPAddress }) => IPAddress));
}
