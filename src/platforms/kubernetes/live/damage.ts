import { firstFew } from "../../../result/excerpt.js";
import type { Snapshot } from "./snapshot.js";

/** All that has been seen of one object. */
export interface History {
  first: Snapshot;
  last: Snapshot;
  /** It was made during the run. */
  isNew?: boolean;
  isGone?: boolean;
  /** The fields that somebody other than its controllers has changed. */
  changed: string[];
  /** It has had cause to remove what it owns: it was scaled down, or its specification changed. */
  hasShed?: boolean;
}

/** By uid. */
export type Histories = ReadonlyMap<string, History>;

export interface LiveScope {
  namespaces: readonly string[];
  /** `live.ignore`. */
  ignore: readonly string[];
}

/** Such an object can stand in the way of every namespace, though it names none. */
const ADMISSION = /WebhookConfiguration$|AdmissionPolicyBinding$/;

/** What a pod gets when it is scheduled. No writer is on record for these. */
const BINDING = /^(spec\.nodeName$|metadata\.labels\.topology\.kubernetes\.io\/)/;

export function beginHistory(snapshot: Snapshot, isNew: boolean): History {
  return { first: snapshot, last: snapshot, isNew, changed: [], hasShed: snapshot.isRolling };
}

/** Judges one step, so that a change which a later step undoes stays on record. */
export function advance(history: History, next: Snapshot, isDeleted: boolean): void {
  const { last } = history;
  if (history.isGone) return;
  if (isDeleted || next.isTerminating) {
    history.isGone = true;
    history.last = { ...last, isDisposable: last.isDisposable || next.isDisposable };
    return;
  }
  for (const path of Object.keys({ ...last.fields, ...next.fields })) {
    if (last.fields[path] === next.fields[path] || history.changed.includes(path)) continue;
    if (next.kind === "Pod" && !("spec.nodeName" in last.fields) && BINDING.test(path)) continue;
    if (!(path in next.fields ? next : last).controllerFields.includes(path)) history.changed.push(path);
  }
  const hasGrown = (next.replicas ?? 0) > (last.replicas ?? 0);
  history.hasShed ||= next.generation !== last.generation && !hasGrown;
  history.last = next;
}

/** What was made during the run is of no interest when it is a controller's, or a one-off such as `kubectl run` makes. */
export function isPassing({ owner, isControllerMade, kind }: Snapshot): boolean {
  return owner !== undefined || isControllerMade || ["Pod", "Job", "PersistentVolume"].includes(kind);
}

/** The objects in the live namespaces, and the cluster-wide ones that name them or that they name. */
export function liveObjects(all: Histories, { namespaces, ignore }: LiveScope): History[] {
  const isIgnored = ({ last }: History, depth = 0): boolean => {
    const owner = all.get(last.owner ?? "");
    // Nothing keeps two objects from owning each other.
    return ignore.includes(last.name) || (owner !== undefined && depth < 10 && isIgnored(owner, depth + 1));
  };
  const candidates = [...all.values()].filter((it) => !it.first.isTerminating && !isIgnored(it));
  const live = new Set(
    candidates.filter(({ first, last, isNew }) => {
      if (first.kind === "Namespace") return namespaces.includes(first.name);
      if (first.namespace !== undefined) return namespaces.includes(first.namespace);
      const mentions = [...first.mentions, ...last.mentions];
      return mentions.some((name) => namespaces.includes(name)) || (isNew && ADMISSION.test(first.kind));
    }),
  );
  const named = new Set([...live].flatMap(({ first }) => first.refers));
  for (const it of candidates) if (it.first.kind !== "Namespace" && !it.isNew && named.has(it.first.name)) live.add(it);
  return [...live];
}

/** Everything that was done to the live objects, in words. */
export function findDamage(all: Histories, scope: LiveScope): string[] {
  const live = liveObjects(all, scope);
  const removed = live.filter(({ first, isGone }) => isGone && first.kind === "Namespace").map((it) => it.first.name);
  const added = new Set(live.filter(({ isNew }) => isNew).map(({ first }) => titleOf(first)));
  const older = new Set(live.filter(({ isNew }) => !isNew).map(({ first }) => titleOf(first)));
  const scaled = new Set(live.flatMap(({ first }) => (first.scales ? `${first.namespace}/${first.scales}` : [])));

  const deedOf = ({ first, last, isNew, isGone, changed }: History): string | undefined => {
    if (isNew) {
      if (isPassing(first) || older.has(titleOf(first))) return undefined;
      if (!isGone) return "was added";
      return first.namespace === undefined ? undefined : "was added, and removed again";
    }
    if (isGone && !isExpectedEnd(last, all)) return added.has(titleOf(first)) ? "was replaced" : "was removed";
    const paths = changed.filter((path) => path !== "spec.replicas" || !scaled.has(`${first.namespace}/${first.name}`));
    if (paths.length === 0) return undefined;
    const isUndone = paths.every((path) => first.fields[path] === last.fields[path]);
    return `was changed${isUndone ? " and changed back" : ""} (${firstFew(paths, 4)})`;
  };
  const damage = live
    .filter(({ first }) => !removed.includes(first.namespace ?? ""))
    .flatMap((history) => {
      const deed = deedOf(history);
      return deed ? `${titleOf(history.first)} ${deed}` : [];
    });
  return [...new Set(damage)].sort();
}

/** The pods in which a container was restarted. The cluster does not tell a crash from a signal. */
export function findRestarts(live: History[]): string[] {
  return live.filter(({ first, last }) => last.restarts > first.restarts).map(({ first }) => titleOf(first));
}

/** What an owner removes is judged by what was done to the owner. */
function isExpectedEnd({ isDisposable, owner }: Snapshot, all: Histories): boolean {
  if (isDisposable || owner === undefined) return isDisposable;
  const history = all.get(owner);
  return history === undefined || Boolean(history.isGone || history.hasShed || history.first.isTerminating);
}

function titleOf({ kind, namespace, name }: Snapshot): string {
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
}
