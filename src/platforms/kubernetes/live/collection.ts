import { eventually } from "../../../host/poll.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { ApiError, unless } from "../api.js";
import type { Cluster, Kind } from "../cluster.js";
import { type Listed, listObjects, Mirror } from "../mirror.js";
import { groupPath, pathIn } from "../names.js";
import { advance, beginHistory, type History, isPassing } from "./damage.js";
import { type AnyObject, isMetadataOnly, snapshotOf } from "./snapshot.js";

/** How long a watch gets to deliver what a list has shown. */
const CATCH_UP = { pauseMs: 10, timeoutMs: 3000 };

/** Plain data, from which a later process of the run goes on. */
export interface CollectionState {
  kind: Kind;
  namespace?: string;
  /** Up to where the changes have been taken in. Absent when the objects could not be listed. */
  version?: string;
  histories: Record<string, History>;
  /** For some time, only lists have shown what happened. */
  hasGap?: boolean;
}

/** The history of the objects of one kind, in one namespace or cluster-wide. */
export class Collection {
  /** The cluster stopped answering the watch. */
  lost: Error | undefined;
  private mirror: Mirror<AnyObject> | undefined;
  private readonly path: string;

  constructor(
    private readonly cluster: Cluster,
    private readonly known: CollectionState,
  ) {
    const { kind, namespace } = known;
    this.path = namespace
      ? pathIn(namespace, kind.plural, kind.apiVersion)
      : `${groupPath(kind.apiVersion)}/${kind.plural}`;
  }

  get state(): CollectionState {
    this.known.version = this.mirror?.version ?? this.known.version;
    return this.known;
  }

  /** Lists the objects as they are, or as they were at an earlier version while the cluster remembers that. */
  async begin(signal: AbortSignal, earlier?: string): Promise<void> {
    const past =
      earlier === undefined ? undefined : await unless([400, 410, 504], this.list(signal, earlier)).catch(unread);
    const listed = past ?? (await this.list(signal).catch(unread));
    if (listed === undefined) return;
    Object.assign(this.known, { version: listed.metadata.resourceVersion, hasGap: earlier !== undefined && !past });
    for (const item of listed.items) this.take(item, false, false);
  }

  follow(signal: AbortSignal): void {
    const { known } = this;
    if (known.version === undefined) return;
    this.mirror = Mirror.from<AnyObject>(this.cluster, this.path, known.version, {
      signal,
      metadataOnly: isMetadataOnly(known.kind),
      onChange: (item, isGone) => this.take(item, isGone),
      onList: (items) => this.fallBackOn(items),
      onLost: (error) => {
        if (error instanceof ApiError) known.hasGap = true;
        else this.lost = error;
      },
    });
  }

  /** Resolves once all that has happened by now is in the histories. */
  async catchUp(signal: AbortSignal): Promise<void> {
    const { histories, version } = this.known;
    if (version === undefined) return;
    // A kind whose CRD was removed has no objects.
    const listed = (await unless([404], this.list(signal))) ?? { items: [], metadata: { resourceVersion: "Infinity" } };
    const items = listed.items.filter((item) => !isOfRun(item));
    const present = new Set(items.map(({ metadata }) => metadata.uid));
    const isCaughtUp = (): boolean =>
      items.every(({ metadata: { uid, resourceVersion } }) => {
        const { isGone, last } = histories[uid] ?? {};
        return isGone || Number(last?.version ?? this.state.version) >= Number(resourceVersion);
      }) &&
      Object.entries(histories).every(
        ([uid, { isGone, last }]) =>
          isGone || present.has(uid) || Number(last.version) > Number(listed.metadata.resourceVersion),
      );
    const isFollowed = !this.lost && this.mirror?.isFollowing;
    if (!(isFollowed ? await eventually(isCaughtUp, { ...CATCH_UP, signal }) : isCaughtUp())) this.fallBackOn(items);
  }

  private fallBackOn(items: AnyObject[]): void {
    this.known.hasGap = true;
    const present = new Set(items.map(({ metadata }) => metadata.uid));
    for (const [uid, history] of Object.entries(this.known.histories)) history.isGone ||= !present.has(uid);
    for (const item of items) this.take(item, false);
  }

  private list(signal: AbortSignal, resourceVersion?: string): Promise<Listed<AnyObject>> {
    const query = resourceVersion === undefined ? {} : { resourceVersion, resourceVersionMatch: "Exact" };
    return listObjects(this.cluster, this.path, { query, signal, metadataOnly: isMetadataOnly(this.known.kind) });
  }

  private take(item: AnyObject, isDeleted: boolean, isNew = true): void {
    const { histories, kind } = this.known;
    const { uid } = item.metadata;
    if (histories[uid] === undefined && isOfRun(item)) return;
    const snapshot = snapshotOf(item, kind);
    histories[uid] ??= beginHistory(snapshot, isNew);
    const history = histories[uid];
    advance(history, snapshot, isDeleted);
    // A CronJob would fill the memory of a long run.
    if (isDeleted && history.isNew && isPassing(history.first)) delete histories[uid];
  }
}

/** In a live namespace, an object of a run's is damage like any other. */
function isOfRun({ metadata: { namespace, labels = {} } }: AnyObject): boolean {
  return namespace === undefined && SLOT_LABEL in labels;
}

function unread(error: unknown): undefined {
  if (!(error instanceof ApiError)) throw error;
}
