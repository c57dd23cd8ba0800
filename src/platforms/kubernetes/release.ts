import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../errors.js";
import { poll } from "../../host/poll.js";
import type { OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Released, ReleaseOptions } from "../platform.js";
import { type Api, unless } from "./api.js";
import type { Cluster } from "./cluster.js";
import { clusterOfRun, pinOf } from "./connection.js";
import { NoContextError } from "./kubeconfig.js";
import { BUILT_IMAGES, KUBERNETES, pathIn } from "./names.js";
import { isStanding, NAMESPACES, type Namespace, OWNS, runOf, slotNamespaces } from "./namespace.js";
import type { ApiObject } from "./objects.js";

/** How long a finalizer may hold a pod. */
const PATIENCE_MS = 20_000;

export async function listOwned(run: OwnedResources, connections: Connections): Promise<string[]> {
  if (!run.platforms.includes(KUBERNETES)) return [];
  try {
    const cluster = await clusterOfRun(run, connections);
    const lists = (await ownedNamespaces(cluster, run)).map(async (namespace) => {
      const { name } = namespace.metadata;
      return [...(isStanding(namespace) ? [`namespace ${name}`] : []), ...(await podsIn(cluster.api, name))];
    });
    return (await Promise.all(lists)).flat();
  } catch (error) {
    return unseen(run, error);
  }
}

/** Returns once the namespace is terminating and has no pod. The cluster does the rest, and what the namespace owns. */
export async function release(run: OwnedResources, { connections, settleMs = 0 }: ReleaseOptions): Promise<Released> {
  try {
    const cluster = await clusterOfRun(run, connections);
    let namespaces: Namespace[] = [];
    // The request that makes it may still be under way.
    for await (const _ of poll({ pauseMs: settleMs, timeoutMs: settleMs })) {
      namespaces = await ownedNamespaces(cluster, run);
      if (namespaces.length > 0) break;
    }
    const removals = namespaces.map(async (namespace) => {
      const remaining = await remove(cluster.api, namespace);
      if (!namespace.metadata.annotations?.[BUILT_IMAGES]) return remaining;
      return [...remaining, ...(await (await import("./images.js")).removeImages(cluster, namespace, connections))];
    });
    return { remaining: (await Promise.all(removals)).flat() };
  } catch (error) {
    return { remaining: unseen(run, error) };
  }
}

function unseen(run: OwnedResources, error: unknown): string[] {
  // Deleting a local cluster takes its context away. Should it still be there, its labels let `sweep` find the run.
  if (error instanceof NoContextError && pinOf(run)?.place === "local") return [];
  return [`whatever the run has in the cluster, where we could not look: ${messageOf(error)}`];
}

/** Another machine's run may have the same slot. One whose lease is unreadable is removed only by its slot's name. */
async function ownedNamespaces(cluster: Cluster, { place, owner }: OwnedResources): Promise<Namespace[]> {
  return (await slotNamespaces(cluster, place.slot)).filter((namespace) => {
    const marked = runOf(namespace);
    return marked ? isDeepStrictEqual(marked.owner, owner) : place.repo === "";
  });
}

async function remove(api: Api, namespace: Namespace): Promise<string[]> {
  const { name, uid, deletionTimestamp } = namespace.metadata;
  if (deletionTimestamp === undefined) {
    await Promise.all([doomVolumes(api, name), removeClusterWide(api, namespace)]);
    // From here on, nothing can be created in it, so no controller replaces a pod.
    await unless([409], api.delete(`${NAMESPACES}/${name}`, { body: { preconditions: { uid } } }));
  } else if (isStanding(namespace)) {
    const causes = namespace.status?.conditions?.filter(({ status }) => status === "True") ?? [];
    return [`namespace ${name} (terminating since ${deletionTimestamp}: ${causes.map((it) => it.message).join("; ")})`];
  }
  let pods: string[] = [];
  for await (const _ of poll({ pauseMs: (waitedMs) => 5 + waitedMs / 5, timeoutMs: PATIENCE_MS })) {
    pods = await podsIn(api, name);
    if (pods.length === 0) break;
    await api.delete(pathIn(name, "pods"), { query: { gracePeriodSeconds: 0 } });
  }
  return pods.map((pod) => `${pod} (a finalizer holds it)`);
}

async function podsIn(api: Api, namespace: string): Promise<string[]> {
  // The user's rights there may go with the namespace's own role bindings.
  const pods = (await unless([403], api.list<ApiObject>(pathIn(namespace, "pods")))) ?? [];
  return pods.map(({ metadata }) => `pod ${metadata.name}`);
}

/** They would go some seconds after the pods, and meanwhile a webhook without its server would refuse everyone's calls. */
async function removeClusterWide(api: Api, { metadata: { uid, annotations = {} } }: Namespace): Promise<void> {
  const paths = Object.keys(annotations).flatMap((key) => (key.startsWith(OWNS) ? (annotations[key] ?? []) : []));
  const removals = paths.map(async (path) => {
    const { ownerReferences = [], resourceVersion } = (await unless([404], api.get<ApiObject>(path)))?.metadata ?? {};
    if (ownerReferences.length === 1 && ownerReferences[0]?.uid === uid)
      await unless([409], api.delete(path, { body: { preconditions: { resourceVersion } } }));
  });
  await Promise.all(removals);
}

/** A storage class may say Retain. A volume that was provisioned for one of the run's claims goes all the same. */
async function doomVolumes(api: Api, namespace: string): Promise<void> {
  const claims = (await unless([403], api.list<ApiObject>(pathIn(namespace, "persistentvolumeclaims")))) ?? [];
  const patch = { spec: { persistentVolumeReclaimPolicy: "Delete" } };
  await Promise.all(
    claims.map(({ metadata }) => unless([403, 404], api.patch(`/api/v1/persistentvolumes/pvc-${metadata.uid}`, patch))),
  );
}
