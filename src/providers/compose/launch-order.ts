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
import { alone, needsComposeToStart } from "./launch-model.js";

const PORT_TAKEN = /port is already allocated|address already in use/;

interface Launch {
  context: RunContext;
  cli: ComposeCli;
  model: ComposeModel;
  dormant: Set<string>;
  creation: Creation;
  readiness: Readiness;
}

/** Starts each service the moment that its own dependencies allow it. Resolves when all have started. */
export async function startInOrder(launch: Launch): Promise<void> {
  const { model, dormant, creation, readiness } = launch;
  const starts = new Map<string, Promise<Container[]>>();

  const started = (name: string): Promise<Container[]> => {
    const start = starts.get(name) ?? startWhenAllowed(name);
    starts.set(name, start);
    return start;
  };
  const startWhenAllowed = async (name: string): Promise<Container[]> => {
    const service = model.services[name];
    if (!service || (dormant.has(name) && !needsComposeToStart(service))) return [];
    const needs = Object.entries(service.depends_on ?? {}).map(([other, need]) => met(other, need, name));
    const [containers] = await Promise.all([creation.containersOf(name), ...needs]);
    await startService(launch, name, containers);
    return dormant.has(name) ? [] : containers;
  };
  const met = async (name: string, { condition, required }: ComposeDependency, dependant: string): Promise<void> => {
    const containers = await started(name);
    try {
      await Promise.all(containers.map((container) => readiness.condition(container, condition, dependant)));
      if (condition !== "service_started" && containers.length > 0) readiness.announce(name);
    } catch (error) {
      if (required !== false) throw error;
      readiness.excuse(error);
    }
  };

  await Promise.all([creation.done, ...Object.keys(model.services).map(started)]);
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
