import { join } from "node:path";
import type { RunContext } from "../../../context.js";
import { Failure, StaleStackError } from "../../../errors.js";
import type { Exit } from "../../../host/programs.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { suggest } from "../../../manifest/nearest.js";
import { readyTimeoutMs } from "../../../manifest/uses.js";
import { composeOptions } from "../../../providers/compose/declaration.js";
import { addressedPorts, type Layout, type PublishedPort } from "../../../providers/layout.js";
import type {
  Crash,
  ExecRequest,
  Instance,
  LogOptions,
  ResetOptions,
  Restart,
  Stack,
  SyncOutcome,
  SyncRequest,
} from "../../../providers/provider.js";
import { execIn } from "../../containers/exec.js";
import { engineOf } from "../connection.js";
import type { Container } from "../engine/container-types.js";
import { publishing } from "../engine/publishing.js";
import type { Project } from "../reset/restarts.js";
import { CrashCount } from "./crashes.js";
import { layoutOf } from "./layout.js";
import { keptLog, logsOf } from "./logs.js";
import { withOneOff } from "./one-off.js";
import { byService, hasEnded, isRunning, serviceContainers, serviceOf } from "./project.js";
import { Readiness } from "./readiness.js";
import { stopInOrder } from "./stopping.js";
import { Watch } from "./watch.js";

export interface ProjectHooks {
  refresh?: () => Promise<void>;
  beforeExec?: () => Promise<void>;
  /** The launch is over. `isSound`: no service was given up on. */
  onReady?: (isSound: boolean) => Promise<void>;
  /** Before a running container's graceful stop. */
  beforeStop?: (container: Container, signal: AbortSignal) => Promise<void>;
}

/** The stack that something else started as this Compose project. Its layout is read from the engine. */
export async function openProject(
  context: RunContext,
  { provider, ...known }: { provider: string; project: string } & Pick<Layout, "ports" | "reported">,
): Promise<Stack> {
  const engine = await engineOf(context);
  const [containers, where] = await Promise.all([
    serviceContainers(engine, known.project),
    publishing(engine, context.environment()),
  ]);
  return attachProject(context, { ...known, services: layoutOf(containers, where, provider) });
}

export async function attachProject(context: RunContext, layout: Layout, hooks: ProjectHooks = {}): Promise<Stack> {
  const watch = new Watch(context, await engineOf(context), layout.project ?? context.place.project);
  return new ProjectStack(context, layout, new Readiness(context, watch), hooks);
}

export class ProjectStack implements Stack {
  private readonly watch: Watch;
  private readonly crashCount: CrashCount;
  /** Those that `ready` waited for. */
  private awaited: Container[] | undefined;
  private aheadMs: Promise<number> | undefined;

  constructor(
    private readonly context: RunContext,
    readonly layout: Layout,
    private readonly readiness: Readiness,
    private readonly hooks: ProjectHooks,
  ) {
    this.watch = readiness.watch;
    this.crashCount = new CrashCount(context, this.watch);
  }

  async ready({ timeoutMs, everyService, fromHost }: Parameters<Stack["ready"]>[0]): Promise<void> {
    const addressed = addressedPorts(this.context.loaded.manifest, this.layout, this.context.namedPorts);
    const portsOf = (name: string, containers: Container[]): PublishedPort[] => {
      const ports = everyService && containers.some(isRunning) ? this.layout.services[name]?.ports : [];
      return addressed.get(name) ?? ports?.filter(({ protocol }) => protocol === "tcp").slice(0, 1) ?? [];
    };
    const serves = (name: string): boolean =>
      fromHost === true && this.layout.services[name]?.ports.some(({ protocol }) => protocol === "tcp") === true;
    const stopListening = await this.watch.listen();
    try {
      this.awaited = await this.started();
      const waits = [...byService(this.awaited)].map(([name, all]) =>
        this.readiness.service(all, portsOf(name, all), serves(name)),
      );
      const { awaited } = this;
      const steady = Promise.all(waits).then(() => Promise.all(awaited.map((it) => this.readiness.recovered(it))));
      await this.readiness.waits.within(timeoutMs, Promise.all([this.assertAlive(), steady]));
    } finally {
      stopListening();
    }
  }

  async assertAlive(): Promise<void> {
    this.awaited ??= await this.started();
    await Promise.all(this.awaited.map(({ Id }) => this.readiness.assertAlive(Id)));
  }

  async watchCrashes({ justReady }: { justReady: boolean }): Promise<void> {
    await this.watch.listen();
    const containers = await this.started();
    if (justReady) {
      const { givenUp } = this.readiness;
      this.crashCount.forgive(containers.filter((it) => !givenUp.has(serviceOf(it))));
      await this.hooks.onReady?.(givenUp.size === 0 && containers.every((it) => it.State.ExitCode === 0));
    } else {
      await this.crashCount.catchUp(containers);
      await Promise.all(this.crashCount.unstopped(containers).map(({ Id }) => this.watch.restartIfDue(Id)));
    }
  }

  async crashes(): Promise<Crash[]> {
    return this.crashCount.collect(await this.own());
  }

  async observe(service: string): Promise<Instance[]> {
    return (await this.watch.containers(service)).map((container) => {
      const { Id, Name, State, Config } = container;
      const early = State.Health?.Status === "starting" && this.readiness.hasPassed(Id);
      const isOver = hasEnded(container) || this.wasSkipped(container);
      const ending = { exitCode: State.ExitCode, outOfMemory: this.watch.ranOutOfMemory(container) };
      return {
        id: Id,
        name: Name.slice(1),
        status: isOver ? "exited" : State.Status,
        health: isRunning(container) ? (early ? "healthy" : State.Health?.Status) : undefined,
        slot: Config.Labels[SLOT_LABEL],
        ...(isOver && ending),
      };
    });
  }

  async *logs(service: string, options: LogOptions = {}): AsyncGenerator<Uint8Array> {
    const containers = await this.watch.containers(service);
    if (options.tail === undefined || containers.every((it) => this.wasSkipped(it)))
      yield* keptLog(this.context.place.scratch, this.watch.project, service);
    const since = options.since && options.since + (await this.engineAheadMs()) / 1000;
    yield* logsOf(this.watch.engine, containers, { ...options, since });
  }

  async fetchFiles(service: string, wanted: { globs: string[]; into: string }): Promise<void> {
    const { prepareCollectionIn } = await import("./files.js");
    const containers = await this.watch.containers(service);
    for (const [index, container] of containers.entries()) {
      // Replicas write files of the same name.
      const into = index === 0 ? wanted.into : join(wanted.into, `replica-${index + 1}`);
      await (await prepareCollectionIn(this.watch.engine, container, { ...wanted, into }))();
    }
  }

  async exec(service: string, request: ExecRequest): Promise<Exit> {
    const { engine } = this.watch;
    const run = async (container: Container): Promise<Exit> => {
      const wanted = request.collect && { ...request.collect, cwd: request.cwd };
      const collect = wanted && (await (await import("./files.js")).prepareCollectionIn(engine, container, wanted));
      const exit = await execIn((command) => engine.execs.run(container.Id, command), service, {
        signal: this.context.signal,
        ...request,
      });
      await collect?.();
      return exit;
    };
    const [containers] = await Promise.all([this.watch.containers(service), this.hooks.beforeExec?.()]);
    const running = containers.find(isRunning);
    if (running) return run(running);
    if (containers[0])
      return withOneOff({ ...this.context, signal: request.signal ?? this.context.signal }, containers[0], run);
    const others = Object.keys(this.layout.services).filter((name) => name !== service);
    throw new Failure(`the stack has no container of a service ${service}${suggest(service, others)}`);
  }

  async refresh(): Promise<void> {
    await this.hooks.refresh?.();
  }

  async sync(service: string, request: SyncRequest): Promise<SyncOutcome> {
    const [{ syncInto }, containers] = await Promise.all([import("./sync.js"), this.watch.containers(service)]);
    return syncInto(this.context, this.watch.engine, containers, request);
  }

  async restart(services: string[]): Promise<void> {
    const [{ restartInOrder }, all] = await Promise.all([import("./restart.js"), this.watch.containers()]);
    const containers = all.filter((it) => it.State.Status !== "created" || this.wasSkipped(it));
    const unpinned = containers.find((it) => services.includes(serviceOf(it)) && hasFloatingPort(it));
    if (unpinned) throw new StaleStackError(`a restart would move the ports of ${serviceOf(unpinned)}`);
    const timeoutMs = readyTimeoutMs(this.context.loaded.manifest);
    const stopListening = await this.watch.listen();
    await restartInOrder({ readiness: this.readiness, containers, timeoutMs }, services).finally(stopListening);
  }

  async saveData({ timeoutMs }: { timeoutMs: number }): Promise<void> {
    const loading = import("../reset/save.js");
    await this.restarting(timeoutMs, async (project) => (await loading).saveStack(project));
  }

  async reset(options: ResetOptions): Promise<Restart[]> {
    const loading = import("../reset/reset.js");
    return this.restarting(options.timeoutMs, async (project) => {
      const reset = new (await loading).Reset(project);
      return project.expectingEnds(() => reset.run(options));
    });
  }

  async stop(signal: AbortSignal): Promise<void> {
    const compose = this.context.loaded.manifest.phases.launch?.compose;
    const grace = compose && composeOptions(compose).stopGrace;
    if (grace)
      await stopInOrder(this.watch.engine, await this.watch.containers(), grace, {
        beforeStop: (it) => this.hooks.beforeStop?.(it, signal) ?? Promise.resolve(),
      });
  }

  detach(): void {
    this.watch.close();
  }

  /** Zero when the time that asking takes explains the difference, as for an engine on this machine. */
  private engineAheadMs(): Promise<number> {
    const askedAt = Date.now();
    this.aheadMs ??= this.watch.engine.clock().then((now) => {
      const theirs = now();
      return theirs >= askedAt - 1 && theirs <= Date.now() + 1 ? 0 : theirs - Date.now();
    });
    return this.aheadMs;
  }

  /** A one-shot that has not run, since a checkpoint holds its work. */
  private wasSkipped(container: Container): boolean {
    const { skipped = [] } = this.context.ledger.record.checkpoint ?? {};
    return container.State.Status === "created" && skipped.includes(serviceOf(container));
  }

  /** For work that stops and replaces containers. */
  private async restarting<T>(timeoutMs: number, work: (project: Project) => Promise<T>): Promise<T> {
    const { context, layout, readiness, watch } = this;
    const stopListening = await watch.listen();
    try {
      const [containers, now] = await Promise.all([this.own(), watch.engine.clock()]);
      const expectingEnds: Project["expectingEnds"] = (stops) => this.crashCount.around(containers, now, stops);
      return await work({ context, layout, readiness, containers, now, timeoutMs, expectingEnds });
    } finally {
      this.awaited = undefined;
      stopListening();
    }
  }

  /** What a script starts besides, it looks after itself. */
  private async own(): Promise<Container[]> {
    return (await this.started()).filter((it) => Object.hasOwn(this.layout.services, serviceOf(it)));
  }

  private async started(): Promise<Container[]> {
    return (await this.watch.containers()).filter(({ State }) => State.Status !== "created");
  }
}

/** The engine chooses such a port anew at each start. */
function hasFloatingPort({ HostConfig }: Container): boolean {
  return Object.values(HostConfig.PortBindings ?? {}).some((all) => all?.some(({ HostPort }) => /^0?$/.test(HostPort)));
}
