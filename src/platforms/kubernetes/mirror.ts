import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { UnreachableError } from "../../errors.js";
import { ApiError, type CallOptions } from "./api.js";
import type { Cluster } from "./cluster.js";
import type { ApiObject } from "./objects.js";

/** How long a watch may fail to reconnect, as while one API server of several restarts. */
const PATIENCE_MS = 5000;
const RETRY_MS = 250;
/** A connection that died silently is noticed when the server fails to end the watch after this long. */
const WATCH_SECONDS = 60;

/** The API server will say the same again: the kind is gone, or the user may list it and not watch it. */
const FINAL = [403, 404, 405];

export interface ListOptions extends Pick<CallOptions, "query" | "signal"> {
  /** Asks for nothing but each object's metadata. */
  metadataOnly?: boolean;
}

export interface Listed<Item> {
  items: Item[];
  metadata: { resourceVersion: string };
}

export function listObjects<Item extends ApiObject>(
  { api }: Cluster,
  path: string,
  options: ListOptions,
): Promise<Listed<Item>> {
  const { query, signal } = options;
  return api
    .get<Listed<Item>>(path, { query, signal, headers: accepting(options, "PartialObjectMetadataList") })
    .then(({ items, metadata }) => ({ items: items ?? [], metadata }));
}

function accepting({ metadataOnly }: ListOptions, kind: string): CallOptions["headers"] {
  return metadataOnly ? { accept: `application/json;as=${kind};g=meta.k8s.io;v=v1` } : {};
}

export interface MirrorOptions<Item> extends ListOptions {
  /** Ends the watch. */
  signal: AbortSignal;
  /** The objects were listed, so the changes that led up to them went unseen. */
  onList?(items: Item[]): void;
  onChange?(item: Item, isGone: boolean): void;
  /** The watch has ended for good. */
  onLost?(error: Error): void;
}

/** The objects at a path, kept up to date by a watch. */
export class Mirror<Item extends ApiObject> {
  /** Up to where it has the changes. */
  version: string | undefined;
  isFollowing = true;
  private readonly byUid = new Map<string, Item>();

  private constructor(
    private readonly cluster: Cluster,
    private readonly path: string,
    private readonly options: MirrorOptions<Item>,
  ) {}

  /** Resolves once it has what is there now. */
  static async open<Item extends ApiObject>(
    cluster: Cluster,
    path: string,
    options: MirrorOptions<Item>,
  ): Promise<Mirror<Item>> {
    const mirror = new Mirror(cluster, path, options);
    await mirror.list();
    void mirror.follow();
    return mirror;
  }

  /** One that has only what changes after that version. */
  static from<Item extends ApiObject>(
    cluster: Cluster,
    path: string,
    version: string,
    options: MirrorOptions<Item>,
  ): Mirror<Item> {
    const mirror = Object.assign(new Mirror(cluster, path, options), { version });
    void mirror.follow();
    return mirror;
  }

  get items(): Item[] {
    return [...this.byUid.values()];
  }

  private async list(): Promise<void> {
    const { items, metadata } = await listObjects<Item>(this.cluster, this.path, this.options);
    this.options.onList?.(items);
    const present = new Set(items.map((item) => item.metadata.uid));
    for (const item of this.items) if (!present.has(item.metadata.uid)) this.take(item, true);
    for (const item of items) this.take(item, false);
    this.version = metadata.resourceVersion;
  }

  private async follow(): Promise<void> {
    const { signal, onLost } = this.options;
    let failingSince: number | undefined;
    while (!signal.aborted) {
      try {
        if (this.version === undefined) await this.list();
        await this.watch(() => {
          failingSince = undefined;
        });
      } catch (error) {
        if (signal.aborted) return;
        if (error instanceof ApiError && FINAL.includes(error.status)) {
          this.isFollowing = false;
          return onLost?.(error);
        }
        if (error instanceof ApiError && error.status === 410) this.version = undefined;
        failingSince ??= performance.now();
        if (performance.now() - failingSince > PATIENCE_MS) {
          this.cluster.lost = error instanceof UnreachableError ? error : this.cluster.api.unreachable(error);
          return onLost?.(this.cluster.lost);
        }
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
  }

  private async watch(onOpen: () => void): Promise<void> {
    const { query, signal } = this.options;
    const since = { resourceVersion: this.version, allowWatchBookmarks: true, timeoutSeconds: WATCH_SECONDS };
    const response = await this.cluster.api.stream({
      path: this.path,
      query: { ...query, watch: true, ...since },
      headers: accepting(this.options, "PartialObjectMetadata"),
      signal,
      timeoutMs: PATIENCE_MS,
    });
    onOpen();
    response.setTimeout(WATCH_SECONDS * 1000 + PATIENCE_MS, () => response.destroy(new Error("it fell silent")));
    for await (const line of createInterface({ input: response })) {
      const { type, object } = JSON.parse(line);
      if (type === "ERROR") throw new ApiError(object.code, object.message);
      this.version = object.metadata.resourceVersion;
      if (type !== "BOOKMARK") this.take(object, type === "DELETED");
    }
  }

  private take(item: Item, isGone: boolean): void {
    if (isGone) this.byUid.delete(item.metadata.uid);
    else this.byUid.set(item.metadata.uid, item);
    this.options.onChange?.(item, isGone);
  }
}
