import { setTimeout as sleep } from "node:timers/promises";
import { Pace } from "../../../platforms/containers/pace.js";
import type { Pod } from "../../../platforms/kubernetes/objects.js";
import { containersOf, isReady, portIn, statusesOf } from "../../../platforms/kubernetes/pods.js";
import type { PodInspector } from "./inside.js";
import type { Obstacle } from "./obstacles.js";
import type { NamespaceWatch } from "./watch.js";

/** How long a pod that nothing speaks for must stay up: longer once it has crashed. */
const STAY_UP_MS = { fresh: 500, restarted: 3000 };
/** How long a Service's pod has to listen, when the manifest does not address it. */
const SERVER_PATIENCE_MS = 30_000;

export interface WantedPorts {
  /** The manifest addresses these, so each must answer. */
  all: (number | string)[];
  /** Those of its Services. Some may be unused, so one that answers is enough. */
  any: (number | string)[];
}

interface Look {
  lacks?: string;
  error?: unknown;
}

/** Kubernetes calls a pod without a probe ready as soon as it starts. This waits until it listens, or has stayed up. */
export class Listening {
  /** By pod, the ports on which it was seen to listen. */
  readonly open = new Map<string, number[]>();
  /** By a pod's run, what it lacks. */
  private readonly looks = new Map<string, Look>();

  constructor(
    private readonly watch: NamespaceWatch,
    private readonly inspector: PodInspector,
    private readonly warn: (message: string) => void,
  ) {}

  /** For a ready pod. The first call starts to look, and the watch is woken when there is news. */
  obstacle(pod: Pod, wanted: WantedPorts): Obstacle | undefined {
    const key = `${runOf(pod)} ${wanted.all}`;
    let look = this.looks.get(key);
    if (look === undefined) {
      const state: Look = { lacks: "has only just started" };
      this.looks.set(key, state);
      look = state;
      this.follow(pod, wanted, (lacks) => Object.assign(state, { lacks }))
        .then(
          (isDone) => (isDone ? Object.assign(state, { lacks: undefined }) : this.looks.delete(key)),
          (error: unknown) => Object.assign(state, { error }),
        )
        .finally(() => this.watch.wake());
    }
    if (look.error) throw look.error;
    return look.lacks === undefined ? undefined : { pod, text: look.lacks };
  }

  /** False when the pod has gone, restarted or turned unready meanwhile. */
  private async follow(pod: Pod, wanted: WantedPorts, report: (lacks: string) => void): Promise<boolean> {
    const { signal } = this.watch;
    const numbers = (targets: WantedPorts["all"]): number[] => targets.flatMap((it) => portIn(pod, it) ?? []);
    const [all, any] = [numbers(wanted.all), numbers(wanted.any)];
    const isEnough = (open: number[]): boolean =>
      all.length > 0 ? all.every((port) => open.includes(port)) : any.some((port) => open.includes(port));
    const probes = containersOf(pod).flatMap(({ readinessProbe, startupProbe }) =>
      [readinessProbe ?? [], startupProbe ?? []].flat(),
    );
    let open = numbers(probes.flatMap(({ httpGet, tcpSocket, grpc }) => (httpGet ?? tcpSocket ?? grpc)?.port ?? []));
    const pace = new Pace();
    if (any.length === 0 && probes.length === 0) {
      const hasCrashed = statusesOf(pod).some(({ restartCount }) => restartCount > 0);
      await sleep(hasCrashed ? STAY_UP_MS.restarted : STAY_UP_MS.fresh, undefined, { signal });
    }
    while (any.length > 0 && !isEnough(open)) {
      if (!this.watch.pods.items.some((it) => runOf(it) === runOf(pod) && isReady(it))) return false;
      const seen = await pace.time(this.inspector.listening(pod, any, signal));
      open = seen.open;
      const missing = (all.length > 0 ? all : any).filter((port) => !open.includes(port));
      const hint = missing.some((port) => seen.hidden.includes(port))
        ? " but on loopback, which no Service reaches; make it listen on 0.0.0.0"
        : "";
      if (isEnough(open)) break;
      report(`does not listen on port ${missing.join(" or ")}${hint}`);
      // A probe has spoken for it, so it gets less time.
      if (all.length === 0 && pace.waitedMs > (probes.length > 0 ? STAY_UP_MS.restarted : SERVER_PATIENCE_MS)) {
        this.warn(`pod ${pod.metadata.name} listens on none of its Service's ports, and the run goes on`);
        break;
      }
      await sleep(pace.restMs(), undefined, { signal });
    }
    this.open.set(pod.metadata.uid, open);
    return true;
  }
}

/** Tells a pod from the same pod after a restart. */
function runOf(pod: Pod): string {
  return `${pod.metadata.uid} ${statusesOf(pod).map(({ restartCount }) => restartCount)}`;
}
