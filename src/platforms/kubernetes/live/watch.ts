import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { PlatformContext } from "../../../context.js";
import { replaceFile } from "../../../host/files.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import type { Cluster, Kind } from "../cluster.js";
import { listObjects } from "../mirror.js";
import { NAMESPACES } from "../namespace.js";
import { Collection, type CollectionState } from "./collection.js";
import type { Histories, History } from "./damage.js";
import { liveNamespaces } from "./namespaces.js";

/** What the cluster rewrites all the time, and what belongs to its nodes. */
const CHURN =
  /^(Event|Lease|LeaseCandidate|Endpoints|EndpointSlice|ControllerRevision|Node|CSINode|CSIStorageCapacity|VolumeAttachment|IPAddress|ResourceSlice|CertificateSigningRequest)$/;
/** What a namespace holds though nobody has put anything there. */
const GIVEN = ["ServiceAccount default", "ConfigMap kube-root-ca.crt", "Service kubernetes"];

interface Start {
  /** The cluster's version before the run's first step. */
  version: string;
  /** The namespaces that it had then, less those of runs. */
  namespaces: string[];
}

/**
 * Watches the live namespaces from before the run's first step to its end. A namespace that only the plan tells of is
 * read as it was at the start, and a later process of the run has the cluster replay what it missed.
 */
export class LiveWatch {
  private readonly collections: Collection[];
  private readonly closing = new AbortController();
  private widening: Promise<void> = Promise.resolve();

  private constructor(
    private readonly context: PlatformContext,
    private readonly cluster: Cluster,
    private readonly start: Start,
    /** What an earlier process saved. */
    private readonly earlier?: CollectionState[],
  ) {
    this.collections = (earlier ?? []).map((state) => new Collection(cluster, state));
    for (const collection of this.collections) collection.follow(this.closing.signal);
  }

  static async open(context: PlatformContext, cluster: Cluster): Promise<LiveWatch> {
    const file = fileOf(context);
    if (existsSync(file)) {
      const { start, collections } = JSON.parse(readFileSync(file, "utf8"));
      return new LiveWatch(context, cluster, start, collections);
    }
    const { signal } = context;
    const [{ items, metadata }] = await Promise.all([
      listObjects(cluster, NAMESPACES, { signal, metadataOnly: true }),
      cluster.kinds(),
    ]);
    const others = items.map((it) => it.metadata).filter((it) => !it.labels?.[SLOT_LABEL] && !it.deletionTimestamp);
    const start = { version: metadata.resourceVersion, namespaces: others.map(({ name }) => name) };
    const watch = new LiveWatch(context, cluster, start);
    await watch.add(context).catch((error: unknown) => {
      watch.closing.abort();
      throw error;
    });
    watch.save();
    return watch;
  }

  /** Where the live stack was looked for, whether there is such a namespace or not. */
  get sought(): string[] {
    return liveNamespaces(this.context, this.cluster);
  }

  get namespaces(): string[] {
    return this.sought.filter((name) => this.start.namespaces.includes(name));
  }

  /** Those in which somebody had put something before the run. */
  get inhabited(): string[] {
    const isOwn = ({ first, isNew }: History): boolean => !isNew && !GIVEN.includes(`${first.kind} ${first.name}`);
    return this.namespaces.filter((name) =>
      this.states.some(({ namespace, histories }) => namespace === name && Object.values(histories).some(isOwn)),
    );
  }

  get states(): CollectionState[] {
    return this.collections.map(({ state }) => state);
  }

  get histories(): Histories {
    return new Map(this.states.flatMap(({ histories }) => Object.entries(histories)));
  }

  get lost(): Error | undefined {
    return this.collections.find(({ lost }) => lost)?.lost;
  }

  /** Takes in the namespaces that have turned out to be live since the last call. */
  widen(context: PlatformContext): Promise<void> {
    const next = async (): Promise<void> => {
      if (await this.add(context, this.start.version)) this.save();
    };
    this.widening = this.widening.then(next, next);
    return this.widening;
  }

  /** Resolves once all that has happened by now has been seen. */
  async catchUp(context: PlatformContext): Promise<void> {
    await this.widen(context);
    // Most kinds have no object, and a watch that was never interrupted has told of any new one.
    const due = this.collections.filter(
      ({ state }) => this.earlier || state.hasGap || Object.keys(state.histories).length > 0,
    );
    await Promise.all(due.map((collection) => collection.catchUp(context.signal)));
  }

  close(): void {
    this.closing.abort();
    // Once release has taken the scratch folder, no later process will ask.
    if (this.context.ledger.record.kept && existsSync(fileOf(this.context))) this.save();
  }

  /** False when there was nothing to add. */
  private async add({ signal }: PlatformContext, earlier?: string): Promise<boolean> {
    const before = this.collections.length;
    const isWatched = (name?: string): boolean => this.states.some(({ namespace }) => namespace === name);
    const begin = async (namespaces: (string | undefined)[]): Promise<void> => {
      const missing = namespaces.filter((name) => !isWatched(name));
      const kinds = missing.length > 0 ? watchable(await this.cluster.kinds()) : [];
      const added = missing.flatMap((namespace) =>
        kinds
          .filter(({ namespaced }) => namespaced === (namespace !== undefined))
          .map((kind) => new Collection(this.cluster, { kind, namespace, histories: {} })),
      );
      await Promise.all(added.map((collection) => collection.begin(signal, earlier)));
      for (const collection of added) collection.follow(this.closing.signal);
      this.collections.push(...added);
    };
    await begin(this.namespaces);
    if (this.inhabited.length > 0) await begin([undefined]);
    return this.collections.length > before;
  }

  private save(): void {
    replaceFile(fileOf(this.context), JSON.stringify({ start: this.start, collections: this.states }));
  }
}

/** Each kind once, in the version that the cluster prefers, which it lists first. */
function watchable(kinds: Kind[]): Kind[] {
  const wanted = kinds.filter(({ kind, verbs }) => verbs.includes("watch") && !CHURN.test(kind));
  return [
    ...new Map(wanted.toReversed().map((it) => [`${it.apiVersion.replace(/[^/]*$/, "")}${it.plural}`, it])).values(),
  ];
}

function fileOf({ place }: PlatformContext): string {
  return join(place.scratch, "live-objects.json");
}
