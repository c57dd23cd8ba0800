import { conditionOf, type Pod } from "../../../platforms/kubernetes/objects.js";
import {
  badEndings,
  evictionOf,
  failedProbe,
  howItEnded,
  isOutOfMemory,
  statusesOf,
} from "../../../platforms/kubernetes/pods.js";
import { tellsOfOutage } from "../../../result/outage.js";
import { SIGNAL_CODES } from "../../crashes.js";
import type { Workload } from "./inventory.js";
import type { NamespaceWatch } from "./watch.js";

/** Why something is not ready. */
export interface Obstacle {
  /** Follows the name of the pod, or of the service where there is no pod. */
  text: string;
  pod?: Pod;
  /** It will not pass once it has lasted this long. Default: it may until the time is up. */
  hopelessAfterMs?: number;
  /** How often it has crashed. */
  crashes?: number;
  /** It is a Job with tries left, so no number of crashes is final. */
  isRetried?: boolean;
  /** Those ends were with code 0, which no later look would call a crash. */
  endsWell?: boolean;
  /** An image is being pulled, which does not count toward the timeout. */
  isPulling?: boolean;
  isInInit?: boolean;
  /** A Secret, a ConfigMap or a claim of its pod's is not there. */
  lacksObject?: boolean;
  /** A registry, the network or the cluster is at fault, and not the stack. */
  isOutage?: boolean;
  help?: string;
}

/** What the cluster may still do by itself. */
export interface Prospects {
  /** An operator or a Job may yet make what a pod lacks. */
  makesObjects: boolean;
  /** It may add a node. */
  grows: boolean;
}

/** For a controller to try again, or a cache to catch up. */
const MOMENT_MS = 2000;
const WHILE_MS = 30_000;

const NO_IMAGE = /^(ErrImagePull|ImagePullBackOff|InvalidImageName|ErrImageNeverPull)$/;
/** The nodes are not ready, as for half a minute after `kind create cluster`. Since 1.35 the taints are not named. */
const NODES_AWAY =
  /no nodes available|taint \{node\.(cloudprovider\.)?kubernetes\.io\/|available: (\d+ node\(s\) had untolerated taint[^,]*(, )?)+$/;
const MEMORY_HELP = "raise its resources.limits.memory, or launch.hardening.memory";

/** For a pod that is not ready, or not done. */
export function obstacleOf(pod: Pod, watch: NamespaceWatch, prospects: Prospects): Obstacle {
  return { pod, ...(scheduling(pod, watch, prospects) ?? ending(pod, watch) ?? starting(pod, watch, prospects)) };
}

/** For a workload with too few pods. Pod Security, a quota or a missing account may keep its controller from making them. */
export function missingPods({ id, kind, name }: Workload, { events }: NamespaceWatch): Obstacle {
  const isOwn = (key: string): boolean =>
    key === id || (kind === "Deployment" && key.replace(/-\w+$/, "") === `ReplicaSet/${name}`);
  const refusal = [...events].find(([key, { reason }]) => isOwn(key) && reason === "FailedCreate")?.[1];
  if (refusal === undefined) return { text: "has not got its pods yet" };
  // Each try has another name for the pod.
  const cause = refusal.message?.replace(/^.*? is forbidden: /, "") ?? "";
  return { text: `is denied its pods: ${cause}`, hopelessAfterMs: /status unknown/.test(cause) ? WHILE_MS : MOMENT_MS };
}

/** The one that is most likely to be the cause of the others. */
export function worst<Some extends Obstacle>(obstacles: Some[]): Some | undefined {
  return (
    obstacles.find(({ hopelessAfterMs }) => hopelessAfterMs !== undefined) ??
    obstacles.find(({ isOutage }) => isOutage) ??
    obstacles.find(({ crashes }) => crashes) ??
    obstacles[0]
  );
}

function scheduling(pod: Pod, watch: NamespaceWatch, prospects: Prospects): Obstacle | undefined {
  const { events } = watch;
  const { reason, message = "" } = conditionOf(pod, "PodScheduled", "False") ?? {};
  if (reason !== "Unschedulable") return undefined;
  const text = `is unschedulable: ${message.replace(/ (no new claims to deallocate, )?preemption: .*/, "")}`;
  if (/unbound immediate PersistentVolumeClaims/.test(message)) {
    const claims = pod.spec.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []) ?? [];
    for (const claim of claims) {
      const { reason: why, message: said = "" } = events.get(`PersistentVolumeClaim/${claim}`) ?? {};
      if (why !== "ProvisioningFailed" && why !== "FailedBinding") continue;
      const isLasting = /storageclass\S* "[^"]*" not found|no storage class is set/.test(said);
      return {
        text: `is unschedulable: its claim ${claim} has no volume: ${said}`,
        hopelessAfterMs: isLasting ? MOMENT_MS : undefined,
      };
    }
    return { text };
  }
  if (/persistentvolumeclaim "[^"]*" not found/.test(message)) return lacking(text, watch, prospects);
  if (NODES_AWAY.test(text)) return { text, isOutage: true };
  const isHelped = /^(TriggeredScaleUp|Nominated)$/.test(events.get(`Pod/${pod.metadata.name}`)?.reason ?? "");
  return { text, hopelessAfterMs: isHelped ? undefined : prospects.grows ? WHILE_MS : MOMENT_MS };
}

function ending(pod: Pod, { killings }: NamespaceWatch): Obstacle | undefined {
  const eviction = evictionOf(pod);
  if (eviction !== undefined) return { text: eviction, hopelessAfterMs: 0, crashes: 1 };
  const ended = badEndings(pod).find(({ isDown }) => isDown);
  if (ended === undefined) {
    const looping = statusesOf(pod).find(({ state }) => state.waiting?.reason === "CrashLoopBackOff");
    const help = "a program that is to run once belongs in a Job";
    return (
      looping && {
        text: "keeps exiting with code 0 (CrashLoopBackOff)",
        crashes: looping.restartCount + 1,
        endsWell: true,
        help,
      }
    );
  }
  const probe =
    SIGNAL_CODES.includes(ended.last.exitCode) && !isOutOfMemory(ended) && failedProbe(pod, killings.values()).how;
  const how = probe || howItEnded(pod, ended);
  const text = ended.count > 1 ? `keeps crashing (CrashLoopBackOff): it ${how}` : how;
  if (isOutOfMemory(ended)) return { text: how, crashes: ended.count, hopelessAfterMs: 0, help: MEMORY_HELP };
  return { text, crashes: ended.count, hopelessAfterMs: ended.last.reason === "StartError" ? 0 : undefined };
}

function starting(pod: Pod, watch: NamespaceWatch, prospects: Prospects): Obstacle {
  const event = watch.events.get(`Pod/${pod.metadata.name}`);
  const { type, reason, message: said = "" } = (event?.involvedObject.uid === pod.metadata.uid && event) || {};
  for (const { image, state } of statusesOf(pod)) {
    const { reason: why = "", message = "" } = state.waiting ?? {};
    if (NO_IMAGE.test(why)) {
      const help = "correct its name, give the pod an imagePullSecret, or build it with launch.kubernetes.build";
      return {
        text: `cannot get the image ${image} (${why}): ${message}`,
        hopelessAfterMs: 0,
        isOutage: tellsOfOutage(message),
        help,
      };
    }
    if (why === "CreateContainerConfigError" || why === "CreateContainerError") {
      const text = `cannot start (${why}): ${message}`;
      return message.endsWith('" not found') ? lacking(text, watch, prospects) : { text, hopelessAfterMs: MOMENT_MS };
    }
  }
  if (reason === "FailedMount") {
    const text = `cannot start (FailedMount): ${said}`;
    if (/(secret|configmap) "(?!kube-root-ca)[^"]*" not found/.test(said)) return lacking(text, watch, prospects);
    if (/non-existent \w+ key/.test(said)) return { text, hopelessAfterMs: prospects.makesObjects ? WHILE_MS : 0 };
  }
  if (reason === "Pulling") return { text: `is not ready: ${said}`, isPulling: true };
  if (type === "Warning")
    return {
      text: `is not ready: ${said.trim()}`,
      isOutage: /^(FailedCreatePodSandBox|NetworkNotReady)$/.test(reason ?? ""),
    };
  const init = pod.status.initContainerStatuses?.find(({ state }) => state.running);
  if (pod.status.phase !== "Pending") return { text: "is still running, and not ready" };
  return init ? { text: `is still in its init container ${init.name}`, isInInit: true } : { text: "has not started" };
}

function lacking(text: string, watch: NamespaceWatch, { makesObjects }: Prospects): Obstacle {
  if (!watch.stillLacks(text)) return { text: "has not been tried again since what it lacked was made" };
  const help =
    "the run's namespace starts empty: add it to the files, or make it with `kubectl create` in a setup step";
  return { text, help, lacksObject: true, hopelessAfterMs: makesObjects ? WHILE_MS : MOMENT_MS };
}
