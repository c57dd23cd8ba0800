import type { RunContext } from "../../context.js";
import { createNetworks, usedNetworks } from "../../egress/networks.js";
import { Failure } from "../../errors.js";
import type { ComposeModel } from "../../isolation/model.js";
import { replicasOf } from "../../isolation/model.js";
import { byService, replicaOf, serviceOf } from "../../platforms/docker/containers/project.js";
import type { Watch } from "../../platforms/docker/containers/watch.js";
import type { ComposeCli, ComposeExit } from "../../platforms/docker/engine/compose-cli.js";
import type { Container } from "../../platforms/docker/engine/container-types.js";
import { type Engine, unlessRefused } from "../../platforms/docker/engine/engine.js";
import { outputTail } from "./images.js";
import { sharesVolume } from "./launch-model.js";

const PROGRESS = /^ *(Container|Network|Volume) .* Creat(ing|ed) *$/;
/** The machine's limits, for which the stack is not to blame. */
const ENGINE_TROUBLE =
  /address pools|non-overlapping IPv4|no space left|Cannot connect to the Docker daemon|error during connect/i;

export interface Creation {
  /** Resolves when Compose has created everything. */
  done: Promise<unknown>;
  /** A service's containers, as soon as they may be started. */
  containersOf(service: string): Promise<Container[]>;
}

/**
 * Runs `compose create` once `after` resolves. Its progress lines tell when a container is complete, with its networks
 * and files, so the first ones can start while the rest are being made. Without such lines, all are ready when it exits.
 */
export function createContainers(
  context: RunContext,
  watch: Watch,
  cli: ComposeCli,
  model: ComposeModel,
  after: Promise<unknown>,
): Creation {
  const { engine } = watch;
  const waiting = new Map<string, (containers: Container[]) => void>();
  const created = new Map<string, Map<string, Container>>();
  const noteCreated = (container: Container): void => {
    const service = serviceOf(container);
    const replicas = (created.get(service) ?? new Map<string, Container>()).set(container.Id, container);
    created.set(service, replicas);
    if (replicas.size !== replicasOf(model.services[service] ?? {}) || sharesVolume(model, service)) return;
    waiting.get(service)?.([...replicas.values()].sort((a, b) => replicaOf(a) - replicaOf(b)));
  };

  let partial = "";
  const onOutput = (chunk: Buffer): void => {
    const lines = (partial + chunk.toString()).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines) {
      const name = /^ *Container (\S+) +Created *$/.exec(line)?.[1];
      if (name) engine.containers.inspect(name).then(noteCreated, () => {});
    }
  };

  const create = (by: ComposeCli): Promise<ComposeExit> => by.run(model, ["create", "--no-build"], { onOutput, after });
  // Compose would hand such a service the socket that it was given itself.
  const needsSocket = Object.values(model.services).some(({ use_api_socket }) => use_api_socket);
  const exited =
    engine.podman && !needsSocket ? engine.podman.withCompose(cli, context.place.scratch, create) : create(cli);
  const done = exited.then(async (exit) => {
    if (exit.exitCode === 0) return byService(await watch.listAnew());
    const lines = outputTail(context, exit).split("\n");
    const message = `Compose cannot create the stack: ${lines.filter((line) => !PROGRESS.test(line)).join("\n")}`;
    throw ENGINE_TROUBLE.test(message) ? new Error(message) : new Failure(message);
  });
  return {
    done,
    containersOf: (service) =>
      new Promise((resolve, reject) => {
        waiting.set(service, resolve);
        done.then((all) => resolve(all.get(service) ?? []), reject);
      }),
  };
}

/** Compose would begin on the networks only when it has started. It makes those with settings, and any that fail here. */
export async function createPlainNetworks(context: RunContext, engine: Engine, model: ComposeModel): Promise<void> {
  const keys = usedNetworks(model);
  const isPlain = (key: string): boolean => {
    const { name, labels, ipam, ...settings } = model.networks?.[key] ?? {};
    return (
      JSON.stringify({ ...settings, ...ipam }) === "{}" && Object.keys(labels ?? {}).every((it) => it in context.labels)
    );
  };
  if (!engine.podman && keys.every(isPlain)) await unlessRefused(createNetworks(engine, context, model, keys));
}
