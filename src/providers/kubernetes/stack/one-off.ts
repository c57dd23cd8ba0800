import type { RunContext } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { ROLE_LABEL, SLOT_LABEL } from "../../../isolation/labels.js";
import type { Api } from "../../../platforms/kubernetes/api.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { Pod, PodSpec } from "../../../platforms/kubernetes/objects.js";
import { isOver, statusesOf } from "../../../platforms/kubernetes/pods.js";
import { obstacleOf } from "./obstacles.js";
import type { NamespaceWatch } from "./watch.js";

const START_MS = 180_000;
const IDLE = ["sh", "-c", "trap exit TERM; while :; do sleep 3600 & wait; done"];

export interface OneOff {
  service: string;
  spec: PodSpec;
  container: string;
}

/** Lends a pod like the service's in which nothing runs, for a Job that is done or a service that is down. */
export async function withOneOff<T>(
  { place, signal }: Pick<RunContext, "place" | "signal">,
  { api, namespace, watch }: { api: Api; namespace: string; watch: NamespaceWatch },
  { service, spec, container }: OneOff,
  use: (pod: Pod) => Promise<T>,
): Promise<T> {
  const unprobed = {
    readinessProbe: undefined,
    livenessProbe: undefined,
    startupProbe: undefined,
    lifecycle: undefined,
  };
  const containers = spec.containers.map((it) =>
    it.name === container ? { ...it, ...unprobed, command: IDLE, args: [] } : it,
  );
  // Without the service's labels, no Service leads to it.
  const labels = { [SLOT_LABEL]: place.slot, [ROLE_LABEL]: "one-off" };
  const path = pathIn(namespace, "pods");
  const { metadata } = await api.create<Pod>(path, {
    metadata: { generateName: `${service.slice(0, 40)}-one-off-`, labels },
    spec: { ...spec, containers, restartPolicy: "Never", nodeName: undefined, activeDeadlineSeconds: undefined },
  });
  try {
    for (const deadline = performance.now() + START_MS; ; await watch.changed(100)) {
      signal.throwIfAborted();
      const pod = watch.pods.items.find((it) => it.metadata.uid === metadata.uid);
      if (pod && statusesOf(pod).some(({ name, state }) => name === container && state.running)) return await use(pod);
      const obstacle = pod && obstacleOf(pod, watch, { grows: true, makesObjects: false });
      if ((pod && isOver(pod)) || obstacle?.hopelessAfterMs === 0 || performance.now() > deadline)
        throw new Failure(`cannot run a command in service ${service}: a pod made for it ${obstacle?.text}`);
    }
  } finally {
    // Should this fail, it goes with the namespace.
    await api.delete(`${path}/${metadata.name}`, { query: { gracePeriodSeconds: 0 } }).catch(() => {});
  }
}
