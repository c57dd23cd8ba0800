import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import type { ComposeDependency, ComposeModel } from "../../isolation/model.js";
import { blame } from "../../platforms/docker/containers/blame.js";
import { hasHealthCheck } from "../../platforms/docker/containers/conditions.js";
import type { Readiness } from "../../platforms/docker/containers/readiness.js";
import { hasTrait } from "../../platforms/docker/containers/traits.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import { EngineError } from "../../platforms/docker/engine/engine.js";
import { outputTail } from "./images.js";
import type { Creation } from "./launch-creation.js";
import { alone, needsComposeToStart, preparable } from "./launch-model.js";

const PORT_TAKEN = /port is already allocated|address already in use/;

/** A part in the launch for a checkpoint that is restored or saved. */
export interface CheckpointHooks {
  /** The one-shots that are not to run. */
  readonly skipped: string[];
  beforeCreate(): Promise<void>;
  /** Resolves when a service may start, as far as the checkpoint goes. */
  hold(service: string, containers: Container[]): Promise<void>;
  /** Runs beside the starts. It ends soon after the watch is closed. */
  run(order: StartOrder): Promise<void>;
  /** The stack is ready, and no test has run. */
  onReady(isSound: boolean): Promise<void>;
  /** If the checkpoint may have caused this failure, undoes the launch and resolves to true. */
  startOver(error: unknown): Promise<boolean>;
}

interface Launch {
  context: RunContext;
  cli: ComposeCli;
  model: ComposeModel;
  dormant: Set<string>;
  creation: Creation;
  readiness: Readiness;
  checkpoint?: CheckpointHooks;
}

/** Starts each service the moment that its own dependencies allow it. */
export class StartOrder {
  readonly readiness: Readiness;
  private readonly creations = new Map<string, Promise<Container[]>>();
  private readonly starts = new Map<string, Promise<Container[]>>();
  private readonly preparations = new Map<string, Promise<unknown>>();
  private readonly preparable: Set<string>;

  constructor(private readonly launch: Launch) {
    this.readiness = launch.readiness;
    this.preparable = this.readiness.watch.engine.podman ? preparable(launch.model) : new Set();
  }

  /** Resolves when all have started. */
  async all(): Promise<void> {
    const { creation, model } = this.launch;
    await Promise.all([creation.done, ...Object.keys(model.services).map((name) => this.started(name))]);
  }

  created(name: string): Promise<Container[]> {
    const creation = this.creations.get(name) ?? this.launch.creation.containersOf(name);
    this.creations.set(name, creation);
    return creation;
  }

  /** Resolves to no container for a service that is not to run. */
  started(name: string): Promise<Container[]> {
    const start = this.starts.get(name) ?? this.startWhenAllowed(name);
    this.starts.set(name, start);
    return start;
  }

  private async startWhenAllowed(name: string): Promise<Container[]> {
    const { model, dormant, checkpoint } = this.launch;
    const service = model.services[name];
    if (!service || (dormant.has(name) && !needsComposeToStart(service))) return [];
    const needs = Object.entries(service.depends_on ?? {}).map(([other, need]) => this.met(other, need, name));
    const [containers] = await Promise.all([
      this.created(name),
      this.preparable.has(name) && this.prepared(name),
      ...needs,
    ]);
    if (checkpoint?.skipped.includes(name)) return [];
    if (!dormant.has(name)) await checkpoint?.hold(name, containers);
    await startService(this.launch, name, containers);
    return dormant.has(name) ? [] : containers;
  }

  /** Resolves when little of a service's start is left to do. Its dependencies come first, since they are awaited. */
  private prepared(name: string): Promise<unknown> {
    if (!this.preparable.has(name)) return this.started(name);
    const prepare = async (): Promise<void> => {
      const { engine, signal } = this.readiness.watch;
      const needs = Object.keys(this.launch.model.services[name]?.depends_on ?? {});
      const [containers] = await Promise.all([this.created(name), ...needs.map((other) => this.prepared(other))]);
      if (this.launch.dormant.has(name)) return;
      for (const { Id } of containers) await engine.podman?.prepareStart(Id, { signal });
    };
    const preparation = this.preparations.get(name) ?? prepare();
    this.preparations.set(name, preparation);
    return preparation;
  }

  private async met(name: string, { condition, required }: ComposeDependency, dependant: string): Promise<void> {
    const { readiness } = this;
    const containers = await this.started(name);
    try {
      await Promise.all(containers.map((container) => readiness.condition(container, condition, dependant)));
      if (condition !== "service_started" && containers.length > 0) readiness.announce(name);
    } catch (error) {
      if (required !== false) throw error;
      readiness.excuse(error);
    }
  }
}

async function startService(launch: Launch, service: string, containers: Container[]): Promise<void> {
  const { context, cli, model, creation, readiness } = launch;
  const { watch } = readiness;
  const { signal } = watch;
  signal.throwIfAborted();
  if (!launch.dormant.has(service)) {
    context.journal.emit("service.start", `starting ${service}`, { payload: { service } });
  }
  if (needsComposeToStart(model.services[service] ?? {})) {
    await creation.done;
    const exit = await cli.run(alone(model, service), ["start", service], { signal });
    const output = outputTail(context, exit);
    if (exit.exitCode !== 0) throw new Failure(`service ${service} could not start`, { service, output });
  } else {
    for (const container of containers) {
      await watch.engine.containers.start(container.Id, { signal }).catch((error) => {
        const isOurs = error instanceof EngineError && !PORT_TAKEN.test(error.message);
        throw isOurs ? blame(container, `could not start: ${error.message}`) : error;
      });
    }
  }
  for (const { Id } of containers) watch.outdate(Id);
  if (!containers.some((container) => hasHealthCheck(container) && !hasTrait(container, "completes"))) return;
  // The checks begin now, whoever waits for them later, and it is for those to hear of a failure.
  Promise.all(containers.map((container) => readiness.healthy(container))).then(
    () => readiness.announce(service),
    (error) => containers.some((container) => readiness.canDoWithout(container, error)) || readiness.waits.fail(error),
  );
}
