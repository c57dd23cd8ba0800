import type { RunContext } from "../../context.js";
import { allSettledOrThrow } from "../../host/settle.js";
import type { ComposeModel, ComposeService } from "../../isolation/model.js";
import { literal } from "../../isolation/model.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { layoutOf } from "../../platforms/docker/containers/layout.js";
import { serviceOf } from "../../platforms/docker/containers/project.js";
import { Readiness } from "../../platforms/docker/containers/readiness.js";
import { ProjectStack } from "../../platforms/docker/containers/stack.js";
import { Watch } from "../../platforms/docker/containers/watch.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { dialHost, type Publishing, publishing } from "../../platforms/docker/engine/publishing.js";
import type { Layout, PublishedPort } from "../layout.js";
import type { Stack } from "../provider.js";
import { ensureImages, usedImages } from "./images.js";
import { createContainers, createPlainNetworks } from "./launch-creation.js";
import { launchModel, otherImages, type Roles } from "./launch-model.js";
import { type CheckpointHooks, StartOrder } from "./launch-order.js";
import { refreshHooks } from "./refresh.js";

export interface ComposeLaunch extends Roles {
  /** Isolated already. */
  model: ComposeModel;
  cli: ComposeCli;
  /** Makes what the containers mount. It runs beside pulls and builds. */
  prepare: () => Promise<void>;
  /** Looks for a checkpoint, once the images are there. */
  lookUpCheckpoint?: () => Promise<CheckpointHooks | undefined>;
  readyTimeoutMs: number;
}

/** Does what `docker compose up -d` would, without its waits. Compose creates the containers, and we start them. */
export async function launchCompose(context: RunContext, launch: ComposeLaunch): Promise<Stack> {
  const { model: planned, cli } = launch;
  const { model, dormant } = launchModel(planned, launch);
  // Should the launch fail, this is how the services' logs are found.
  context.ledger.update((record) => {
    record.layout = { project: model.name, services: servicesOf(model, () => []) };
  });
  const engine = await engineOf(context);
  const watch = new Watch(context, engine, model.name);
  await watch.listen();
  const readiness = new Readiness(context, watch);
  let checkpoint: CheckpointHooks | undefined;
  const atWork: Promise<unknown>[] = [];
  try {
    const images = allSettledOrThrow([planned, otherImages(planned)].map((it) => ensureImages(context, cli, it)));
    const lookedUp = images.then(async () => {
      checkpoint = await launch.lookUpCheckpoint?.();
      await checkpoint?.beforeCreate();
    });
    const prepared = allSettledOrThrow([lookedUp, launch.prepare(), createPlainNetworks(context, engine, model)]);
    atWork.push(prepared);
    prepared.catch(() => {});
    await images;
    // Compose takes as long to start as the rest does to get ready.
    const creation = createContainers(context, watch, cli, model, prepared);
    atWork.push(creation.done);
    creation.done.catch(() => {});
    await prepared;
    const used = usedImages(engine, planned, "recent");
    used.catch(() => {});
    const order = new StartOrder({ context, cli, model, dormant, creation, readiness, checkpoint });
    if (checkpoint) atWork.push(checkpoint.run(order));
    await readiness.waits.within(launch.readyTimeoutMs, Promise.all([order.all(), ...atWork]), creation.done);
    const beforeStop = (container: Container, signal: AbortSignal): Promise<void> =>
      preStop({ ...context, signal }, engine, model, container);
    const hooks = { ...refreshHooks(context), beforeStop, onReady: checkpoint?.onReady.bind(checkpoint) };
    return new ProjectStack(context, await readLayout(context, watch, planned, used), readiness, hooks);
  } catch (error) {
    watch.close();
    // Release must not race a Compose that is still making containers.
    await Promise.allSettled(atWork);
    if (await checkpoint?.startOver(error)) return launchCompose(context, { ...launch, lookUpCheckpoint: undefined });
    throw error;
  }
}

async function readLayout(
  context: RunContext,
  watch: Watch,
  model: ComposeModel,
  used: Promise<Layout["images"]>,
): Promise<Layout> {
  const [containers, where, images] = await Promise.all([
    watch.containers(),
    publishing(watch.engine, context.environment()),
    used,
  ]);
  const actual = layoutOf(containers, where, "compose");
  const services = servicesOf(model, (name, service) => portsOf(service, actual[name]?.ports ?? [], where));
  return { project: model.name, services, images };
}

function servicesOf(
  model: ComposeModel,
  ports: (name: string, service: ComposeService) => PublishedPort[],
): Layout["services"] {
  const entries = Object.entries(model.services);
  return Object.fromEntries(
    entries.map(([name, service]) => [name, { provider: "compose", ports: ports(name, service) }]),
  );
}

/** In the file's order. Behind the egress sidecar the container publishes nothing, and the ports are the sidecar's. */
function portsOf(service: ComposeService, actual: PublishedPort[], where: Publishing): PublishedPort[] {
  const relayed = service["x-testenv-ports"];
  return (relayed ?? service.ports ?? []).flatMap(({ target, published, host_ip, ...rest }) => {
    const protocol = rest.protocol === "udp" ? "udp" : "tcp";
    const port = Number.parseInt(published ?? "", 10);
    const asPlanned: PublishedPort = { containerPort: target, protocol, host: dialHost(where, host_ip), port };
    return actual.find((it) => it.containerPort === target && it.protocol === protocol) ?? (port ? asPlanned : []);
  });
}

async function preStop(context: RunContext, engine: Engine, model: ComposeModel, container: Container): Promise<void> {
  const service = serviceOf(container);
  for (const { command = [], environment = {}, ...hook } of model.services[service]?.pre_stop ?? []) {
    const { exitCode, output } = await engine.execs.capture(container.Id, {
      argv: command.map(literal),
      env: Object.fromEntries(Object.entries(environment).map(([name, value]) => [name, literal(value ?? "")])),
      cwd: hook.working_dir,
      user: hook.user,
      privileged: hook.privileged,
      signal: context.signal,
    });
    if (exitCode !== 0) context.journal.warn(`a pre_stop hook of ${service} exited with code ${exitCode}: ${output}`);
  }
}
