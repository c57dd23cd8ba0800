import { appendFileSync } from "node:fs";
import { posix } from "node:path";
import type { RunContext } from "../../context.js";
import { routeHostNames } from "../../egress/host-names/index.js";
import { behindRunningSidecar } from "../../egress/start.js";
import { Failure, StaleStackError } from "../../errors.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { type ComposeModel, reachedFrom } from "../../isolation/model.js";
import { readyTimeoutMs } from "../../manifest/uses.js";
import { orphansPath } from "../../ownership/record.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { keepLog } from "../../platforms/docker/containers/logs.js";
import { serviceContainers, serviceOf } from "../../platforms/docker/containers/project.js";
import { Readiness } from "../../platforms/docker/containers/readiness.js";
import { restartInOrder } from "../../platforms/docker/containers/restart.js";
import { Watch } from "../../platforms/docker/containers/watch.js";
import { PACKAGE_FOLDERS } from "../../platforms/docker/data/written.js";
import type { ComposeCli } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import { type Engine, unlessMissing } from "../../platforms/docker/engine/engine.js";
import { publishing } from "../../platforms/docker/engine/publishing.js";
import { forgetLayer } from "../../platforms/docker/reset/layer.js";
import type { Layout } from "../layout.js";
import { refusalFailure, type Updated, type UpdateRequest } from "../provider.js";
import { buildBases } from "./base-builds.js";
import { makeCopies } from "./copies.js";
import { buildImages, ensureImages, outputTail, usedImages } from "./images.js";
import { isolateFully, newRefusals } from "./isolate.js";
import { alone, launchModel, needsComposeToStart, otherImages, rolesOf } from "./launch-model.js";
import { publishedPort } from "./leases.js";
import { gatherGroundwork, plannedSources } from "./plan.js";
import { noteRenamed } from "./renamed.js";
import { assertEngineSees } from "./visible-binds.js";

const ANONYMOUS = /^[0-9a-f]{64}$/;

/** Replaces some containers of a kept stack by the launch's own rules. Volumes, ports and the other containers stay. */
export async function updateCompose(context: RunContext, layout: Layout, request: UpdateRequest): Promise<Updated> {
  const hasGate = context.loaded.manifest.phases.launch?.egress !== undefined;
  if (hasGate && request.reconfigure.length > 0)
    throw new StaleStackError(
      `the settings of ${request.reconfigure.join(", ")} changed, which the egress proxy holds too`,
    );
  const [engine, inputs] = await Promise.all([engineOf(context), gatherGroundwork(context)]);
  const { cli, facts } = inputs;
  const isolated = await isolateFully(context, inputs);
  const refusals = newRefusals(context, isolated.refusals, facts.workdir);
  if (refusals.length > 0) throw refusalFailure(refusals);
  noteRenamed(context, inputs, isolated.model);

  const planned = isolated.model;
  const isOwn = (service: string): boolean => Object.hasOwn(planned.services, service);
  const changed = [...request.rebuild, ...request.reconfigure].filter(isOwn);
  const images = [...changed, ...request.build].flatMap((service) => planned.services[service]?.image ?? []);
  const builders = Object.entries(planned.services).filter(
    ([, { build, image = "" }]) => build && images.includes(image),
  );
  const contents = (): Promise<string[]> => Promise.all(builders.map(([, { image = "" }]) => contentOf(engine, image)));
  const before = await contents();
  if (builders.length > 0) await buildBases(context, inputs, isolated.draft);
  await allSettledOrThrow([
    buildImages(
      context,
      cli,
      planned,
      builders.map(([name]) => name),
    ),
    assertEngineSees(context, isolated.draft, facts),
    makeCopies(context, facts, isolated.draft.binds),
  ]);
  await allSettledOrThrow([planned, otherImages(planned)].map((it) => ensureImages(context, cli, it)));
  const after = await contents();
  const renewed = builders.filter((_, index) => before[index] !== after[index]).map(([, { image }]) => image);
  const rebuilt = [...request.rebuild, ...request.build.filter((it) => renewed.includes(planned.services[it]?.image))];
  const replaced = withDependants(planned, [...changed, ...rebuilt.filter(isOwn)], joins);

  const connected = await (hasGate
    ? behindRunningSidecar(context, planned)
    : routeHostNames(context, planned, isolated.ports));
  const { model, dormant } = launchModel(connected, rolesOf(inputs));
  // A service that was added, failed to start, and has been taken out again.
  for (const name of request.reconfigure.filter((it) => !isOwn(it)))
    for (const { Id } of await serviceContainers(engine, model.name, name)) await engine.containers.remove(Id);
  if (replaced.length > 0) {
    context.journal.emit("note", `recreating ${replaced.join(", ")}`);
    await recreate(context, cli, model, replaced, rebuilt);
  }
  // They have a new container's address to look up, and one-shots have its memory to fill.
  const services = [...withDependants(planned, replaced, dependsOn), ...request.restart.filter(isOwn)];
  const others = [...new Set(services)].filter((service) => !replaced.includes(service));
  if (others.length > 0) context.journal.emit("note", `restarting ${others.join(", ")}`);
  const started = await startServices(context, cli, model, dormant, services);

  const { dial } = await publishing(engine, context.environment());
  const next: Layout = { ...layout, services: { ...layout.services }, images: await usedImages(engine, planned) };
  for (const name of request.reconfigure.filter(isOwn)) {
    const ports = isolated.ports.filter(({ service }) => service === name).map((it) => publishedPort(it, dial));
    next.services[name] = { provider: "compose", ports };
  }
  return { layout: next, sources: await plannedSources(context, inputs, isolated), replaced, started };
}

/** An image's id is new after each build, where the builder attests to it. */
async function contentOf(engine: Engine, name: string): Promise<string> {
  const image = await unlessMissing(engine.images.inspect(name));
  return JSON.stringify([image?.RootFS, image?.Config]);
}

type Tie = (model: ComposeModel, dependant: string, service: string) => boolean;

const dependsOn: Tie = ({ services }, dependant, service) => services[dependant]?.depends_on?.[service] !== undefined;

/** By container, which a new one does not stand in for. */
const joins: Tie = ({ services }, dependant, service) => {
  const { network_mode, ipc, pid, volumes_from = [] } = services[dependant] ?? {};
  return (
    [network_mode, ipc, pid].includes(`service:${service}`) || volumes_from.some((it) => it.split(":")[0] === service)
  );
};

function withDependants(model: ComposeModel, services: string[], isTied: Tie): string[] {
  return reachedFrom(services, (service) => Object.keys(model.services).filter((it) => isTied(model, it, service)));
}

/** Removes these services' containers and has Compose make what is missing, which leaves every other as it is. */
async function recreate(
  context: RunContext,
  cli: ComposeCli,
  given: ComposeModel,
  services: string[],
  rebuilt: string[],
): Promise<void> {
  const engine = await engineOf(context);
  const model = structuredClone(given);
  const old = (await serviceContainers(engine, model.name)).filter((it) => services.includes(serviceOf(it)));
  for (const container of old) {
    const service = serviceOf(container);
    for (const { Name = "", Destination } of container.Mounts.filter(({ Type }) => Type === "volume")) {
      // A volume over the packages would go on showing the old image's.
      const isOutdated = rebuilt.includes(service) && PACKAGE_FOLDERS.includes(posix.basename(Destination));
      if (isOutdated && !ANONYMOUS.test(Name))
        throw new StaleStackError(`the image of ${service} changed, and a volume holds its old ${Destination}`);
      if (!ANONYMOUS.test(Name)) continue;
      appendFileSync(orphansPath(context.place.scratch), `${Name}\n`);
      if (isOutdated) continue;
      if (old.some((it) => it !== container && serviceOf(it) === service))
        throw new StaleStackError(`${service} changed, and each of its replicas has a volume of its own`);
      mountByName(model, service, Name, Destination);
    }
  }
  await allSettledOrThrow(
    old.map(async (container) => {
      await engine.containers.stop(container.Id, container.Mounts.some(({ Type }) => Type === "volume") ? 1 : 0);
      await keepLog(engine, context.place.scratch, container);
      await engine.containers.remove(container.Id, { keepVolumes: true });
      forgetLayer(context, container);
    }),
  );
  // An interrupt must not leave the stack without them.
  const exit = await cli.run(model, ["create", "--no-build", "--no-recreate"], {
    signal: new AbortController().signal,
  });
  if (exit.exitCode !== 0)
    throw new Failure(`Compose cannot create ${services.join(", ")}`, { output: outputTail(context, exit) });
}

/** Has the new container take over an anonymous volume, unless the files now mount something else there. */
function mountByName(model: ComposeModel, name: string, volume: string, target: string): void {
  const service = model.services[name] ?? {};
  const others = (service.volumes ?? []).filter((it) => it.target !== target || it.source || it.type !== "volume");
  if (others.some((it) => it.target === target) || service.volumes_from) return;
  service.volumes = [...others, { type: "volume", source: volume, target }];
  model.volumes = { ...model.volumes, [volume]: { name: volume, external: true } };
}

async function startServices(
  context: RunContext,
  cli: ComposeCli,
  model: ComposeModel,
  dormant: Set<string>,
  services: string[],
): Promise<string[]> {
  const engine = await engineOf(context);
  const isIncomplete = (it: Container): boolean =>
    it.State.Status === "created" && needsComposeToStart(model.services[serviceOf(it)] ?? {});
  const start = async (container: Container): Promise<boolean> => {
    const service = serviceOf(container);
    if (!isIncomplete(container)) return false;
    const exit = await cli.run(alone(model, service), ["start", service]);
    if (exit.exitCode === 0) return true;
    throw new Failure(`service ${service} could not start`, { service, output: outputTail(context, exit) });
  };
  const containers = (await serviceContainers(engine, model.name)).filter(
    (it) => Object.hasOwn(model.services, serviceOf(it)) && (!dormant.has(serviceOf(it)) || isIncomplete(it)),
  );
  const watch = new Watch(context, engine, model.name);
  await watch.listen();
  try {
    const timeoutMs = readyTimeoutMs(context.loaded.manifest);
    return await restartInOrder({ readiness: new Readiness(context, watch), containers, timeoutMs, start }, services);
  } finally {
    watch.close();
  }
}
