import { createHash } from "node:crypto";
import { fullTag } from "../../../isolation/foreign.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE, PROJECT_LABEL, SLOT_LABEL } from "../../../isolation/labels.js";
import type { ContainerSummary } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { unlessMissing } from "../engine/errors.js";
import { isOlder } from "../engine/transport.js";
import { type Inventory, nameOf } from "../inventory.js";
import type { ContainerSnapshot, Snapshot } from "./snapshot.js";

/** The containers of these Compose projects, or of all, with every network and volume. Nothing is inspected. */
export async function takeSnapshot(engine: Engine, signal: AbortSignal, projects?: string[]): Promise<Snapshot> {
  const labels = projects?.map((project) => `${COMPOSE_PROJECT}=${project}`) ?? [COMPOSE_PROJECT];
  const [containers, networks, volumes] = await Promise.all([
    Promise.all(labels.map((label) => engine.containers.list({ label: [label] }, { signal }))),
    engine.networks.list({}, { signal }),
    engine.volumes.list({}, { signal }),
  ]);
  // Older engines report the last change to a volume's top folder as its creation.
  return snapshotOf({ containers: containers.flat(), networks, volumes }, !isOlder(engine.api.apiVersion, "1.44"));
}

export function snapshotOf({ containers, networks, volumes }: Inventory, dated = false): Snapshot {
  return {
    containers: containers.filter(({ Labels }) => Labels?.[COMPOSE_PROJECT]).map(containerSnapshot),
    networks: networks.map(({ Id, Name, Labels }) => ({ id: Id, name: Name, project: Labels?.[COMPOSE_PROJECT] })),
    volumes: volumes.map(({ Name, CreatedAt, Labels }) => {
      const { [COMPOSE_PROJECT]: project, [SLOT_LABEL]: slot, [PROJECT_LABEL]: marked } = Labels ?? {};
      const marks = slot && marked ? { slot, project: marked } : undefined;
      return { name: Name, project, createdAt: dated ? CreatedAt : undefined, marks };
    }),
    tags: {},
  };
}

export function containerSnapshot(container: ContainerSummary): ContainerSnapshot {
  const { Labels, Mounts } = container;
  const networks = Object.entries(container.NetworkSettings?.Networks ?? {});
  const oneOff = Labels["com.docker.compose.oneoff"];
  return {
    id: container.Id,
    name: nameOf(container),
    project: Labels[COMPOSE_PROJECT] ?? "",
    service: Labels[COMPOSE_SERVICE] ?? "",
    folder: Labels[`${COMPOSE_PROJECT}.working_dir`],
    slot: Labels[SLOT_LABEL],
    // An image that Compose built hands the project's label to every container, but no `oneoff` label.
    oneOff: oneOff === undefined ? "com.docker.compose.version" in Labels : oneOff === "True",
    status: container.State,
    listens: (container.Ports ?? []).length > 0,
    endpoints: Object.fromEntries(networks.map(([name, { EndpointID }]) => [name, EndpointID])),
    volumes: Mounts.flatMap(({ Type, Name }) => (Type === "volume" && Name ? [Name] : [])),
    writableBinds: Mounts.flatMap(({ Type, RW, Source }) => (Type === "bind" && RW ? [Source] : [])),
    controlsEngine: Mounts.some(({ Source }) => /\/(docker|podman)[\w.]*\.sock$/.test(Source)),
  };
}

/** Fills in the `detail` of these containers, less any that are gone. */
export async function addDetail(engine: Engine, containers: ContainerSnapshot[], signal: AbortSignal): Promise<void> {
  const inspect = async (snapshot: ContainerSnapshot): Promise<void> => {
    const container = await unlessMissing(engine.containers.inspect(snapshot.id, { signal }));
    if (!container) return;
    const { Config, State, RestartCount } = container;
    const [form, ...words] = Config.Healthcheck?.Test ?? [];
    const shell = form === "CMD-SHELL" ? (Config.Shell ?? ["/bin/sh", "-c"]) : [];
    snapshot.detail = {
      tag: tagOf(Config.Image),
      startedAt: State.StartedAt,
      restarts: RestartCount,
      unhealthy: State.Health?.Status === "unhealthy",
      healthCheck: words.length > 0 ? commandDigest([...shell, ...words].join(" ")) : undefined,
    };
  };
  await Promise.all(containers.map(inspect));
}

/** Tells commands apart without keeping them: they may hold a password. */
export function commandDigest(command: string): string {
  return createHash("sha256").update(command.trim()).digest("hex").slice(0, 8);
}

/** The image that each tag names now. A tag that names none is left out. */
export async function resolveTags(engine: Engine, tags: string[], signal: AbortSignal): Promise<Snapshot["tags"]> {
  const resolve = async (tag: string): Promise<[string, string][]> => {
    const image = await unlessMissing(engine.images.inspect(tag, { signal }));
    return image ? [[tag, image.Id]] : [];
  };
  return Object.fromEntries((await Promise.all([...new Set(tags)].map(resolve))).flat());
}

/** An id or a digest cannot move, so it has no tag to watch. */
function tagOf(reference: string): string | undefined {
  return /^sha256:|@|^[0-9a-f]{64}$/.test(reference) ? undefined : fullTag(reference);
}
