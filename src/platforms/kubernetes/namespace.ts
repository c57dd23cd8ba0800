import type { PlatformContext } from "../../context.js";
import { SlotInUseError } from "../../errors.js";
import { poll } from "../../host/poll.js";
import { REPO_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import { slug } from "../../manifest/slug.js";
import { LEASE, leaseOf, runOfLease } from "../../ownership/lease.js";
import type { OwnedResources } from "../../ownership/record.js";
import { ApiError, type CallOptions, unless } from "./api.js";
import type { Cluster } from "./cluster.js";
import { clusterOf } from "./connection.js";
import { createIdentity } from "./identity.js";
import { KUBERNETES, namespaceOf } from "./names.js";
import type { WithConditions } from "./objects.js";

export const NAMESPACES = "/api/v1/namespaces";
export const POD_SECURITY = "pod-security.kubernetes.io/enforce";
/** Begins the key of each annotation that gives the path of a cluster-wide object which the namespace may own. */
export const OWNS = "dev.testenv.owns-";

/** A namespace takes 5 s to go, or some more on a large cluster. After this long, something holds it. */
const STUCK_AFTER_MS = 120_000;

export type Namespace = WithConditions;

/** Makes the run's namespace, which is also its marker, and its identity. */
export async function claim(context: PlatformContext, { chosenSlot }: { chosenSlot: boolean }): Promise<void> {
  const { ledger, place, signal } = context;
  const cluster = await clusterOf(context);
  const name = namespaceOf(place);
  try {
    if (chosenSlot) await awaitFreeSlot(cluster, context);
    // Release removes only a namespace with this run's lease, so the record can come first.
    ledger.update((record) => {
      record.platforms = [...record.platforms, KUBERNETES];
      record.pinned = { ...record.pinned, [KUBERNETES]: cluster.pin };
    });
    const labels = { [SLOT_LABEL]: place.slot, [REPO_LABEL]: slug(place.repo), [POD_SECURITY]: "baseline" };
    const annotations = { [LEASE]: leaseOf(ledger.record), [REPO_LABEL]: place.repo };
    // Not cut short by an interrupt: release must find what was made.
    if (!(await unless([409], cluster.api.create(NAMESPACES, { metadata: { name, labels, annotations } }))))
      throw new SlotInUseError(place.slot);
    signal.throwIfAborted();
    await createIdentity(cluster.api, name);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    throw new Error(
      `the context "${cluster.pin.context}" could not make the run's namespace and identity: ${error.message}. ` +
        "It needs the rights to create, list, label and delete namespaces, and the role admin in them",
    );
  }
}

export async function keep(context: PlatformContext, lease: Pick<OwnedResources, "kept" | "expiresAt">): Promise<void> {
  const annotations = { [LEASE]: leaseOf({ ...context.ledger.record, ...lease }) };
  await (await clusterOf(context)).api.patch(`${NAMESPACES}/${namespaceOf(context.place)}`, {
    metadata: { annotations },
  });
}

/** The namespaces of one slot, or of all. */
export function slotNamespaces({ api }: Cluster, slot?: string, options?: CallOptions): Promise<Namespace[]> {
  const labelSelector = slot === undefined ? SLOT_LABEL : `${SLOT_LABEL}=${slot}`;
  return api.list<Namespace>(NAMESPACES, { ...options, query: { labelSelector } });
}

/** Every run that has a namespace here, as far as that tells. */
export async function markedRuns(cluster: Cluster): Promise<OwnedResources[]> {
  return (await slotNamespaces(cluster)).filter(isStanding).flatMap((namespace) => {
    const run = runOf(namespace);
    return run ? { ...run, platforms: [KUBERNETES], pinned: { [KUBERNETES]: cluster.pin } } : [];
  });
}

export function runOf({ metadata: { labels = {}, annotations = {} } }: Namespace): OwnedResources | undefined {
  return runOfLease(annotations[LEASE], { slot: labels[SLOT_LABEL], repo: annotations[REPO_LABEL] });
}

/** False for one that is on its way out. */
export function isStanding({ metadata: { deletionTimestamp } }: Namespace): boolean {
  return deletionTimestamp === undefined || Date.now() - Date.parse(deletionTimestamp) > STUCK_AFTER_MS;
}

/** The slot's last run may have returned while its namespace was still terminating. */
async function awaitFreeSlot(cluster: Cluster, { place, signal }: PlatformContext): Promise<void> {
  for await (const _ of poll({ pauseMs: 200, signal })) {
    const namespaces = await slotNamespaces(cluster, place.slot, { signal });
    if (namespaces.some(isStanding)) throw new SlotInUseError(place.slot);
    if (namespaces.length === 0) return;
  }
}
