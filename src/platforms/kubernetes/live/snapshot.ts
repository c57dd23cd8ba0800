import { hash } from "node:crypto";
import { isMap } from "../../../manifest/field.js";
import type { Kind } from "../cluster.js";
import type { ApiObject, Condition, ContainerStatus } from "../objects.js";

/** One object at one time. It holds no value of the object's, so it may be written to disk. */
export interface Snapshot {
  kind: string;
  name: string;
  namespace?: string;
  version: string;
  generation?: number;
  /** A digest of each field, such as `spec.replicas`, `data.KEY` or `metadata.labels.app`. */
  fields: Record<string, string>;
  /** The fields that only its controllers have written. */
  controllerFields: string[];
  /** The uid of the object that controls it. */
  owner?: string;
  /** Nobody but a controller has written to it. */
  isControllerMade: boolean;
  isTerminating: boolean;
  /** Its removal is in the course of things, as that of a finished pod is. */
  isDisposable: boolean;
  /** It is in the middle of a rollout or of scaling, and so removes pods. */
  isRolling: boolean;
  replicas?: number;
  restarts: number;
  /** The workload that it scales down to nothing, as KEDA does. */
  scales?: string;
  /** The namespaces that it names. */
  mentions: string[];
  /** The names by which it may mean a cluster-wide object. */
  refers: string[];
}

export interface AnyObject extends ApiObject {
  metadata: ApiObject["metadata"] & {
    generation?: number;
    managedFields?: { manager: string; subresource?: string; fieldsV1?: FieldSet }[];
  };
  spec?: { replicas?: number; ttlSecondsAfterFinished?: number; scaleTargetRef?: { name?: string } };
  status?: {
    phase?: string;
    replicas?: number;
    updatedReplicas?: number;
    updatedNumberScheduled?: number;
    desiredNumberScheduled?: number;
    conditions?: Condition[];
    containerStatuses?: ContainerStatus[];
  };
}

interface FieldSet {
  [key: string]: FieldSet;
}

/** By the name under which the API server records their writes. k3s and MicroK8s are one program each. */
const CONTROL_PLANE = ["kube-controller-manager", "kube-scheduler", "kube-apiserver", "kubelet", "k3s", "kubelite"];
const BOOKKEEPING = ["kubectl.kubernetes.io/last-applied-configuration", "control-plane.alpha.kubernetes.io/leader"];
const WHOLE = "its contents";

/** Of these, only metadata is ever asked for: a Secret is none of our business, and a CRD is large. */
export function isMetadataOnly({ apiVersion, kind }: Kind): boolean {
  return (apiVersion === "v1" && kind === "Secret") || kind === "CustomResourceDefinition";
}

export function snapshotOf(object: AnyObject, kind: Kind): Snapshot {
  const { metadata, spec, status } = object;
  const { name, namespace, generation, resourceVersion: version } = metadata;
  const owner = metadata.ownerReferences?.find(({ controller }) => controller);
  const { ofControllers, ofOthers, isControllerMade } = writtenFields(object, owner !== undefined);
  const isOpaque = isMetadataOnly(kind);
  const group = kind.apiVersion.split("/").slice(0, -1).join();
  const isCustom = group.includes(".") && !group.endsWith(".k8s.io");
  const { mentions, refers } = namesIn({ ...object, metadata: undefined, status: undefined });
  const release = metadata.annotations?.["meta.helm.sh/release-namespace"];
  const replicas = typeof spec?.replicas === "number" ? spec.replicas : undefined;
  const isFinished = ["Succeeded", "Failed", "Released"].includes(status?.phase ?? "");
  const isHistory = owner !== undefined && (isCustom || owner.kind === "Job" || kind.kind === "Job" || replicas === 0);
  return {
    ...{ kind: kind.kind, name, namespace, version, generation, replicas, owner: owner?.uid },
    fields: isOpaque ? { [WHOLE]: String(generation ?? version) } : digests(object),
    controllerFields: isControllerMade && isOpaque ? [WHOLE] : ofControllers.filter((path) => !ofOthers.has(path)),
    isControllerMade,
    isTerminating: metadata.deletionTimestamp !== undefined,
    isDisposable:
      isHistory ||
      spec?.ttlSecondsAfterFinished !== undefined ||
      (group === "" && (isFinished || isDisruptedByCluster(object))),
    isRolling: group === "apps" && isRolling(object, kind.kind),
    restarts: (group === "" && status?.containerStatuses?.reduce((sum, it) => sum + it.restartCount, 0)) || 0,
    scales: kind.kind === "ScaledObject" ? spec?.scaleTargetRef?.name : undefined,
    mentions: [...new Set(release ? [release, ...mentions] : mentions)],
    refers: [...new Set(isCustom ? [`${kind.plural}.${group}`, ...refers] : refers)],
  };
}

function digests(object: AnyObject): Record<string, string> {
  const { apiVersion, kind, status, metadata, ...rest } = object as AnyObject & Record<string, unknown>;
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => !BOOKKEEPING.includes(key));
  const parts = {
    ...rest,
    "metadata.labels": metadata.labels ?? {},
    "metadata.annotations": Object.fromEntries(annotations),
  };
  const fields = Object.entries(parts).flatMap(([key, value]): [string, unknown][] =>
    isMap(value) ? Object.entries(value).map(([inner, part]) => [`${key}.${inner}`, part]) : [[key, value]],
  );
  return Object.fromEntries(fields.map(([path, value]) => [path, hash("sha256", JSON.stringify(value)).slice(0, 16)]));
}

/**
 * The API server records who last wrote each field. An object's controllers are the control plane, whoever reports
 * its status, and whoever tied it to its owner.
 */
function writtenFields(
  { metadata: { managedFields = [] } }: AnyObject,
  isOwned: boolean,
): { ofControllers: string[]; ofOthers: Set<string>; isControllerMade: boolean } {
  const controlling = managedFields.filter(
    ({ subresource, fieldsV1 }) =>
      subresource === "status" || (isOwned && fieldsV1?.["f:metadata"]?.["f:ownerReferences"]),
  );
  const controllers = new Set([...CONTROL_PLANE, ...controlling.map(({ manager }) => manager)]);
  const paths = (areControllers: boolean): string[] =>
    managedFields
      .filter(({ manager }) => controllers.has(manager) === areControllers)
      .flatMap(({ fieldsV1: { "f:metadata": metadata = {}, ...rest } = {} }) => [
        ...pathsOf(rest),
        ...pathsOf(metadata).map((path) => `metadata.${path}`),
      ]);
  // An object that was made empty has no writer on record.
  const isControllerMade = managedFields.length > 0 && managedFields.every(({ manager }) => controllers.has(manager));
  return { ofControllers: paths(true), ofOthers: new Set(paths(false)), isControllerMade };
}

function pathsOf(set: FieldSet): string[] {
  const named = (of: FieldSet): string[] =>
    Object.keys(of).flatMap((key) => (key.startsWith("f:") ? key.slice(2) : []));
  return named(set).flatMap((key) => [key, ...named(set[`f:${key}`] ?? {}).map((inner) => `${key}.${inner}`)]);
}

/** Preempted, or lost with its node. An eviction through the API is somebody's order, as that of `kubectl drain`. */
function isDisruptedByCluster({ status }: AnyObject): boolean {
  const disruption = status?.conditions?.find(({ type }) => type === "DisruptionTarget");
  return disruption?.status === "True" && disruption.reason !== "EvictionByEvictionAPI";
}

function isRolling({ spec, status = {} }: AnyObject, kind: string): boolean {
  const { replicas = 0, updatedReplicas = 0, updatedNumberScheduled = 0, desiredNumberScheduled = 0 } = status;
  if (kind === "DaemonSet") return updatedNumberScheduled < desiredNumberScheduled;
  return replicas > (spec?.replicas ?? 0) || (kind === "StatefulSet" && updatedReplicas < replicas);
}

function namesIn(object: unknown): Pick<Snapshot, "mentions" | "refers"> {
  const found = { mentions: [] as string[], refers: [] as string[] };
  const visit = (value: unknown, key: string, parent: string): void => {
    if (typeof value === "object" && value !== null) {
      for (const [inner, part] of Object.entries(value)) if (inner !== "data") visit(part, inner, key);
    } else if (typeof value !== "string") return;
    else if (key === "namespace") found.mentions.push(value);
    else if (/ClassName$|^volumeName$/.test(key) || (key === "name" && parent.endsWith("Ref")))
      found.refers.push(value);
  };
  visit(object, "", "");
  return found;
}
