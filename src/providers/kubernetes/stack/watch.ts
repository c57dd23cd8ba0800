import { EventEmitter, once } from "node:events";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { Mirror } from "../../../platforms/kubernetes/mirror.js";
import { pathIn } from "../../../platforms/kubernetes/names.js";
import type { ApiObject, ClusterEvent, Pod, WithConditions } from "../../../platforms/kubernetes/objects.js";
import type { Inventory } from "./inventory.js";

interface DaemonSet extends ApiObject {
  status: { observedGeneration?: number; desiredNumberScheduled: number };
}

/** The run's namespace as it is now. */
export class NamespaceWatch {
  pods!: Mirror<Pod>;
  jobs: Mirror<WithConditions> | undefined;
  daemonSets: Mirror<DaemonSet> | undefined;
  /** The last event of each object, by its `Kind/name`. */
  readonly events = new Map<string, ClusterEvent>();
  /** By uid. */
  readonly killings = new Map<string, ClusterEvent>();
  /** The names of what pods refer to, by the kind's name in the kubelet's and the scheduler's messages. */
  private readonly needed = new Map<string, Mirror<ApiObject>>();
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private lost: Error | undefined;

  private constructor(readonly signal: AbortSignal) {}

  static async open(
    cluster: Cluster,
    namespace: string,
    { workloads }: Inventory,
    signal: AbortSignal,
  ): Promise<NamespaceWatch> {
    const watch = new NamespaceWatch(signal);
    const onLost = (error: Error): void => {
      watch.lost = error;
      watch.wake();
    };
    const mirror = <Item extends ApiObject>(
      resource: string,
      apiVersion?: string,
      take?: (item: Item) => void,
    ): Promise<Mirror<Item>> => {
      const onChange = (item: Item): void => {
        take?.(item);
        watch.wake();
      };
      return Mirror.open(cluster, pathIn(namespace, resource, apiVersion), { signal, onChange, onLost });
    };
    const has = (kind: string): boolean => workloads.some((workload) => workload.kind === kind);
    const names = async (kind: string): Promise<void> => {
      const options = { signal, onLost, metadataOnly: true };
      watch.needed.set(kind, await Mirror.open(cluster, pathIn(namespace, `${kind}s`), options));
    };
    [watch.pods, watch.jobs, watch.daemonSets] = await Promise.all([
      mirror<Pod>("pods"),
      has("Job") ? mirror<WithConditions>("jobs", "batch/v1") : undefined,
      has("DaemonSet") ? mirror<DaemonSet>("daemonsets", "apps/v1") : undefined,
      mirror<ClusterEvent>("events", "v1", (event) => watch.note(event)),
      ...["secret", "configmap", "persistentvolumeclaim"].map(names),
    ]);
    return watch;
  }

  /** Whether the object that a message calls not found is still missing. It may be minutes before the next try. */
  stillLacks(message: string): boolean {
    const [, kind = "", name] = /(\w+) "([^"]*)" not found/.exec(message) ?? [];
    return this.needed.get(kind)?.items.every(({ metadata }) => metadata.name !== name) ?? true;
  }

  wake(): void {
    this.changes.emit("change");
  }

  /** Resolves at the next change, or after this long. Throws when the watch has ended. */
  async changed(atMostMs: number): Promise<void> {
    if (this.lost) throw this.lost;
    const timer = setTimeout(() => this.wake(), atMostMs);
    await once(this.changes, "change", { signal: this.signal }).finally(() => clearTimeout(timer));
    if (this.lost) throw this.lost;
  }

  private note(event: ClusterEvent): void {
    const { kind, name } = event.involvedObject;
    if (event.reason === "Killing") this.killings.set(event.metadata.uid, event);
    const known = this.events.get(`${kind}/${name}`);
    if (Number(known?.metadata.resourceVersion ?? 0) < Number(event.metadata.resourceVersion))
      this.events.set(`${kind}/${name}`, event);
  }
}
