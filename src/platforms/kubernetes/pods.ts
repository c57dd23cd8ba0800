import {
  type ClusterEvent,
  type Container,
  type ContainerStatus,
  conditionOf,
  type Pod,
  type Termination,
} from "./objects.js";

/** A container that has ended badly at least once. */
export interface Ending {
  status: ContainerStatus;
  /** The last time that it did. */
  last: Termination;
  /** How often the container has ended. */
  count: number;
  isDown: boolean;
}

export function isReady(pod: Pod): boolean {
  return !pod.metadata.deletionTimestamp && conditionOf(pod, "Ready") !== undefined && pod.status.phase === "Running";
}

export function isOver({ status }: Pod): boolean {
  return status.phase === "Succeeded" || status.phase === "Failed";
}

/** The oldest pod that is ready, else the oldest that runs. */
export function bestPod(pods: Pod[]): Pod | undefined {
  const standing = oldestFirst(pods).filter(({ metadata }) => !metadata.deletionTimestamp);
  return standing.find(isReady) ?? standing.find(({ status }) => status.phase === "Running");
}

export function oldestFirst(pods: Pod[]): Pod[] {
  const key = ({ metadata }: Pod): string => `${metadata.creationTimestamp} ${metadata.name}`;
  return pods.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

/** Init containers first. */
export function statusesOf({ status }: Pod): ContainerStatus[] {
  return [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
}

export function containersOf({ spec }: Pod): Container[] {
  return [...(spec.initContainers ?? []), ...spec.containers];
}

/** The pod's port of that number or name. */
export function portIn({ spec }: Pod, target: number | string): number | undefined {
  if (typeof target === "number") return target;
  const containers = [...spec.containers, ...(spec.initContainers ?? [])];
  return containers.flatMap(({ ports = [] }) => ports).find(({ name }) => name === target)?.containerPort;
}

/** The one that kubectl would choose if the pod says so, else the one with the service's port, else the first. */
export function mainContainer(pod: Pod, target?: number | string): string {
  const { containers } = pod.spec;
  const chosen = pod.metadata.annotations?.["kubectl.kubernetes.io/default-container"];
  const port = target && portIn(pod, target);
  const found =
    containers.find(({ name }) => name === chosen) ??
    containers.find(({ ports = [] }) => ports.some(({ containerPort }) => containerPort === port));
  return (found ?? containers[0])?.name ?? "";
}

export function badEndings(pod: Pod): Ending[] {
  // What ends in a pod that is deleted or has done its job was stopped.
  if (pod.metadata.deletionTimestamp || pod.status.phase === "Succeeded") return [];
  return statusesOf(pod).flatMap((status) => {
    const { state, lastState, restartCount } = status;
    const last = state.terminated ?? lastState?.terminated;
    if (last === undefined || last.exitCode === 0) return [];
    const isDown = state.running === undefined;
    return [{ status, last, isDown, count: restartCount + (isDown ? 1 : 0) }];
  });
}

export function isOutOfMemory({ last }: Ending): boolean {
  return last.reason === "OOMKilled";
}

/** Follows a service's name, and is the same for the same crash. */
export function howItEnded(pod: Pod, ending: Ending): string {
  const { status, last } = ending;
  const limit = containersOf(pod).find(({ name }) => name === status.name)?.resources?.limits?.memory;
  const isInit = pod.spec.initContainers?.some(({ name }) => name === status.name);
  const where = containersOf(pod).length > 1 ? ` in its ${isInit ? "init " : ""}container ${status.name}` : "";
  if (isOutOfMemory(ending)) return `ran out of memory${where} (OOMKilled${limit ? `; its limit is ${limit}` : ""})`;
  if (last.reason === "StartError") return `could not start${where}: ${last.message}`;
  return `exited with code ${last.exitCode}${where}`;
}

/** Why the kubelet stopped one of its containers, and how often, from the events whose reason is `Killing`. */
export function failedProbe({ metadata }: Pod, killings: Iterable<ClusterEvent>): { how?: string; count: number } {
  const own = [...killings].flatMap(({ involvedObject, message = "", count = 1 }) => {
    const [, probe] = /failed (\w+) probe/.exec(message) ?? [];
    return probe && involvedObject.uid === metadata.uid
      ? { how: `failed its ${probe} probe, and was stopped`, count }
      : [];
  });
  return { how: own.at(-1)?.how, count: own.reduce((sum, { count }) => sum + count, 0) };
}

/** Why the kubelet ended the whole pod, as when it is over its limit of storage. */
export function evictionOf({ status, metadata }: Pod): string | undefined {
  if (status.phase !== "Failed" || !status.reason || metadata.deletionTimestamp) return undefined;
  return `was ended by its node (${status.reason}): ${status.message?.trim()}`;
}
