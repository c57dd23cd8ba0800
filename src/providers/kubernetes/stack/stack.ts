import type { RunContext } from "../../../context.js";
import { Failure, StaleStackError } from "../../../errors.js";
import { poll } from "../../../host/poll.js";
import type { Exit } from "../../../host/programs.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { suggest } from "../../../manifest/nearest.js";
import { unless } from "../../../platforms/kubernetes/api.js";
import type { Cluster } from "../../../platforms/kubernetes/cluster.js";
import { execWithFiles } from "../../../platforms/kubernetes/command.js";
import { asIdentity } from "../../../platforms/kubernetes/identity.js";
import { namespaceOf, pathIn } from "../../../platforms/kubernetes/names.js";
import type { ClusterEvent, Pod, WithConditions } from "../../../platforms/kubernetes/objects.js";
import {
  badEndings,
  isOutOfMemory,
  isOver,
  isReady,
  mainContainer,
  oldestFirst,
  statusesOf,
} from "../../../platforms/kubernetes/pods.js";
import { addressedPorts, type Layout } from "../../layout.js";
import type { Crash, ExecRequest, Instance, LogOptions, ReadyOptions, Stack } from "../../provider.js";
import type { KubeObject } from "../objects.js";
import { CrashCount } from "./crashes.js";
import { PodInspector } from "./inside.js";
import { type Inventory, isPodOf, loadInventory, type Member, templateOf, workloadOf } from "./inventory.js";
import { LogArchive } from "./log-archive.js";
import { runsOf } from "./log-source.js";
import { PodLogs } from "./logs.js";
import { withOneOff } from "./one-off.js";
import { awaitForwarder } from "./ports.js";
import { Readiness } from "./readiness.js";
import { NamespaceWatch } from "./watch.js";

/** For the kubelet to report a container that we have found ended. */
const REPORTED = { pauseMs: 100, timeoutMs: 10_000 };

/** The stack in a run's namespace. All that it knows is in the cluster and the scratch folder, so any process can hold it. */
export class NamespaceStack implements Stack {
  readonly namespace: string;
  private readonly inventory: Inventory;
  private readonly inspector: PodInspector;
  private readonly archive: LogArchive;
  private readonly podLogs: PodLogs;
  private readonly crashCount: CrashCount;
  private watching: { readiness: Promise<Readiness>; end: AbortController } | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly cluster: Cluster,
    readonly layout: Layout,
  ) {
    const { scratch } = context.place;
    this.namespace = namespaceOf(context.place);
    this.inventory = loadInventory(scratch);
    this.inspector = new PodInspector(cluster.api, this.namespace);
    this.archive = new LogArchive(scratch);
    this.podLogs = new PodLogs(cluster.api, this.namespace, this.archive);
    this.crashCount = new CrashCount(context, this.inventory);
  }

  /** Starts to watch the namespace when first asked for. */
  readiness(): Promise<Readiness> {
    if (this.watching) return this.watching.readiness;
    const { context, cluster, namespace, inventory, inspector } = this;
    const end = new AbortController();
    const parts = { cluster, namespace, inventory, inspector, discard: (pod: Pod) => this.discard([pod]) };
    const opening = NamespaceWatch.open(cluster, namespace, inventory, AbortSignal.any([end.signal, context.signal]));
    this.watching = { end, readiness: opening.then((watch) => new Readiness(context, parts, watch)) };
    return this.watching.readiness;
  }

  async ready({ timeoutMs, everyService }: ReadyOptions): Promise<void> {
    const addressed = addressedPorts(this.context.loaded.manifest, this.layout, this.context.namedPorts);
    const wanted = Object.entries(this.inventory.members).flatMap(([service, { ports, selector, workloads }]) => {
      const named = ports.filter(({ port }) => addressed.get(service)?.some((it) => it.containerPort === port));
      const chosen = named.length === 0 && everyService && selector && workloads.length > 0 ? ports.slice(0, 1) : named;
      return chosen.length > 0 ? [[service, chosen.map(({ target }) => target)] as const] : [];
    });
    const readiness = await this.readiness();
    await readiness.ready(timeoutMs, new Map(wanted));
    await this.awaitRecording(() => readiness.watch.pods.items);
  }

  async assertAlive(): Promise<void> {
    (await this.readiness()).assertAlive();
  }

  async watchCrashes({ justReady }: { justReady: boolean }): Promise<void> {
    if (!justReady) return;
    const { watch, givenUp } = await this.readiness();
    this.crashCount.forgive(
      watch.pods.items.filter((pod) => !givenUp.has(workloadOf(pod) ?? "")),
      [...watch.killings.values()],
    );
  }

  async crashes(): Promise<Crash[]> {
    const { api } = this.cluster;
    const { signal } = this.context;
    const pods = await this.currentPods();
    const hasJobs = this.inventory.workloads.some(({ kind }) => kind === "Job");
    const [jobs, killings] = await Promise.all([
      hasJobs ? api.list<WithConditions>(pathIn(this.namespace, "jobs", "batch/v1"), { signal }) : [],
      api.list<ClusterEvent>(pathIn(this.namespace, "events"), { query: { fieldSelector: "reason=Killing" }, signal }),
    ]);
    return this.crashCount.collect({ pods, jobs, killings });
  }

  async observe(service: string): Promise<Instance[]> {
    const pods = (await this.podsOf(service)).filter(({ metadata }) => !metadata.deletionTimestamp);
    // A Job's earlier tries are no instances of it.
    const current = pods.some(({ status }) => status.phase !== "Failed")
      ? pods.filter(({ status }) => status.phase !== "Failed")
      : pods;
    return current.map((pod) => instanceOf(pod, this.context.place.slot));
  }

  async *logs(service: string, options: LogOptions = {}): AsyncGenerator<Uint8Array> {
    if (!options.follow) return yield* this.podLogs.read(service, await this.podsOf(service, options.signal), options);
    const member = this.member(service);
    yield* this.podLogs.follow((await this.readiness()).watch, (pod) => isPodOf(member, pod), options);
  }

  async exec(service: string, given: ExecRequest): Promise<Exit> {
    const { context, cluster, namespace } = this;
    const request = { ...given, signal: given.signal ?? context.signal };
    const member = this.member(service);
    const mainOf = (pod: Pod): string => mainContainer(pod, member.ports[0]?.target);
    const run = (pod: Pod, container: string): Promise<Exit> =>
      execWithFiles(cluster.api, { namespace, pod: pod.metadata.name, container }, service, request);
    const pods = oldestFirst(await this.podsOf(service, request.signal)).filter(
      ({ metadata }) => !metadata.deletionTimestamp,
    );
    const running = pods.filter((pod) =>
      statusesOf(pod).some(({ name, state }) => name === mainOf(pod) && state.running),
    );
    const chosen = running.find(isReady) ?? running[0];
    if (chosen) return run(chosen, mainOf(chosen));
    const like = pods[0] ?? (await this.templateOf(service, member));
    const container = mainOf(like);
    const where = { api: asIdentity(cluster.api, namespace), namespace, watch: (await this.readiness()).watch };
    return withOneOff({ ...context, signal: request.signal }, where, { service, spec: like.spec, container }, (pod) =>
      run(pod, container),
    );
  }

  /** The forwarder of a kept stack may have been ended since. */
  refresh(): Promise<void> {
    return awaitForwarder(this.context);
  }

  async restart(services: string[]): Promise<void> {
    const lone = services.find((service) => this.member(service).workloads.some((id) => /^(Pod|Job)\//.test(id)));
    if (lone !== undefined)
      throw new StaleStackError(`service ${lone} is a Job or a bare Pod, which nothing would start again`);
    const pods = await this.pods();
    await this.discard(pods.filter((pod) => services.some((name) => isPodOf(this.member(name), pod))));
    // The next watch begins without them.
    this.detach();
  }

  async stop(): Promise<void> {}

  detach(): void {
    this.watching?.end.abort();
    this.watching = undefined;
  }

  private async discard(pods: Pod[]): Promise<void> {
    await this.awaitRecording(() => pods);
    const deletions = pods.map(({ metadata: { name, uid } }) => {
      const body = { gracePeriodSeconds: 0, preconditions: { uid } };
      return unless([409], this.cluster.api.delete(pathIn(this.namespace, `pods/${name}`), { body }));
    });
    await Promise.all(deletions);
  }

  /** Resolves when the forwarder is up, and is copying the logs that these pods have by then. */
  private async awaitRecording(pods: () => Pod[]): Promise<void> {
    await awaitForwarder(this.context);
    const own = pods().filter((pod) => this.crashCount.serviceOf(pod) !== undefined);
    await this.archive.awaitListed(runsOf(own), this.context.signal);
  }

  private member(service: string): Member {
    const { members } = this.inventory;
    if (Object.hasOwn(members, service)) return members[service] as Member;
    throw new Failure(`the stack has no service ${service}${suggest(service, Object.keys(members))}`);
  }

  private pods(signal = this.context.signal): Promise<Pod[]> {
    return this.cluster.api.list<Pod>(pathIn(this.namespace, "pods"), { signal });
  }

  /** The pods, once the kubelet has told of each container that has ended. */
  private async currentPods(): Promise<Pod[]> {
    const { signal } = this.context;
    const running = (pods: Pod[]): { pod: Pod; name: string; key: string }[] =>
      pods
        .filter((pod) => this.crashCount.serviceOf(pod) !== undefined && !pod.metadata.deletionTimestamp)
        .flatMap((pod) =>
          statusesOf(pod)
            .filter(({ state }) => state.running)
            .map(({ name, restartCount }) => ({ pod, name, key: `${pod.metadata.uid} ${name} ${restartCount}` })),
        );
    let pods = await this.pods();
    const looks = running(pods).map(async ({ pod, name, key }) =>
      (await this.inspector.hasEnded(pod, name, signal)) ? [key] : [],
    );
    const ended = (await Promise.all(looks)).flat();
    for await (const _ of poll({ ...REPORTED, signal })) {
      pods = await this.pods();
      if (!running(pods).some(({ key }) => ended.includes(key))) break;
    }
    return pods;
  }

  private async podsOf(service: string, signal?: AbortSignal): Promise<Pod[]> {
    if (!Object.hasOwn(this.inventory.members, service)) return [];
    return (await this.pods(signal)).filter((pod) => isPodOf(this.member(service), pod));
  }

  /** For a workload without pods, such as a CronJob. */
  private async templateOf(service: string, { workloads: [id = ""] }: Member): Promise<Pod> {
    const [kind, name] = id.split("/");
    const known = (await this.cluster.kinds()).find(
      (it) => it.kind === kind && /^((apps|batch)\/)?v1$/.test(it.apiVersion),
    );
    const path = known && pathIn(this.namespace, `${known.plural}/${name}`, known.apiVersion);
    const object = path && (await unless([404], this.cluster.api.get<KubeObject>(path)));
    if (!object) throw new Failure(`cannot run a command in service ${service}: it has no pod`);
    return templateOf(object) as Pod;
  }
}

function instanceOf(pod: Pod, slot: string): Instance {
  const { uid, name, labels } = pod.metadata;
  const endings = badEndings(pod);
  const down = endings.find(({ isDown }) => isDown);
  // An operator's pod has no label of ours, and is the run's by its namespace.
  const known = {
    id: uid,
    name,
    slot: labels?.[SLOT_LABEL] ?? slot,
    outOfMemory: endings.some(isOutOfMemory) || undefined,
  };
  // The kubelet reports the container's end before the pod's.
  if (isOver(pod) || (down && pod.spec.restartPolicy === "Never"))
    return { ...known, status: "exited", exitCode: down?.last.exitCode ?? Number(pod.status.phase === "Failed") };
  if (down || pod.status.phase !== "Running") return { ...known, status: down ? "restarting" : "created" };
  const isProbed = pod.spec.containers.some(({ readinessProbe }) => readinessProbe);
  return { ...known, status: "running", health: isProbed ? (isReady(pod) ? "healthy" : "unhealthy") : undefined };
}
