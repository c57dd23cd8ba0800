import { mkdirSync, rmSync } from "node:fs";
import type { RunContext } from "../../../context.js";
import { UsageError } from "../../../errors.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { within } from "../../../isolation/paths.js";
import { engineOf } from "../connection.js";
import { type Network, networkOf } from "../containers/network.js";
import { hasEnded, isRunning, serviceOf } from "../containers/project.js";
import { dependenciesOf } from "../containers/stopping.js";
import { type DataAccess, withDataAtOnce } from "../data/archives.js";
import { repaysImageTar, withImageTar } from "../data/image-tar.js";
import { type DataPlace, destinationsOf, holdsUsersFiles } from "../data/places.js";
import { lookAtServer } from "../data/redis.js";
import { dataAmong, memoryMounts, mountOf, writtenSince } from "../data/written.js";
import type { Container } from "../engine/container-types.js";
import { BoundFiles } from "./bound-files.js";
import { copyConsistently } from "./consistent-copy.js";
import { flush } from "./flush.js";
import { type LayerPart, layerParts, saveLayer } from "./layer.js";
import { placesToReset, resetSettings } from "./places.js";
import { type Project, RestartList, Restarts } from "./restarts.js";
import { type ResetState, type SavedContainer, savedFolder, writeState } from "./state.js";

interface Inspection {
  container: Container;
  program?: string;
  network?: Network;
  parts: LayerPart[];
  layer: SavedContainer["layer"];
  /** When it last wrote data to disk. Absent when it has some in a tmpfs, or none on disk. */
  wroteAtMs?: number;
  /** A copy made while it runs would not be the same data. */
  mustStop: boolean;
  /** The places to which it has written much. */
  large: DataPlace[];
}

/** The file by which PostgreSQL knows to empty a table when it recovers. */
const UNLOGGED = /\/\d+\/\d+_init$/;
const STOP_SECONDS = 60;

/** Saves the data of a stack that is ready. */
export async function saveStack(project: Project): Promise<void> {
  const { context, containers, now } = project;
  const engine = await engineOf(context);
  // Its archive calls do not reach the mounts of a container that is not running.
  if (engine.podman) throw new UsageError("Podman cannot put a volume's data back; use Docker");
  const { keep } = resetSettings(context);
  const running = containers.filter((it) => isRunning(it) && !keep.includes(serviceOf(it)));
  const { own: places, shared, volatile } = await placesToReset(context, containers);
  for (const { name } of shared) context.journal.emit("note", `a reset leaves ${name} as it is, since it is shared`);
  const isShared = (it: Container): boolean => shared.some(({ writers }) => writers.includes(serviceOf(it)));
  rmSync(savedFolder(context), { recursive: true, force: true });
  mkdirSync(savedFolder(context), { recursive: true, mode: 0o700 });
  const saved: ResetState = { cleanAtMs: 0, syncedAtMs: {}, places, containers: {} };

  const inspecting = Promise.all(
    running.map((it) => inspect(context, it, { places, volatile, now, isShared: isShared(it) })),
  );
  const save = async (accessTo: (place: DataPlace) => DataAccess): Promise<void> => {
    const inspections = await inspecting;
    for (const { container, program, network, layer } of inspections) {
      const { Name, State } = container;
      saved.containers[Name] = {
        startedAt: State.StartedAt,
        program,
        listening: network?.listening,
        uses: [],
        layer,
        isShared: isShared(container),
      };
    }
    const restarts = new Restarts(project, saved);
    await restarts.lookAtNetworks();
    for (const it of inspections)
      restarts.savedOf(it.container.Name).filledBy = fillersOf(context, it, containers, saved);

    const writers = inspections.filter(
      ({ container, layer }) => layer.holdsData || places.some(({ writers }) => writers.includes(serviceOf(container))),
    );
    const staying = writers
      .filter(({ mustStop }) => !mustStop)
      .map(({ container, layer }) => {
        const mounts = places.flatMap((place) => destinationsOf(container, place));
        return { container, mounts, inLayer: layer.holdsData };
      });
    const large = inspections.flatMap((it) => it.large);
    const copy = (): Promise<void> =>
      allSettledOrThrow([
        ...places.map((place) => savePlace(context, accessTo(place), place, { all: places, large })),
        ...inspections
          .filter(({ layer }) => layer.holdsData)
          .map(({ container, parts }) => saveLayer(context, container, parts)),
      ]);
    const stop = async ({ Id }: Container): Promise<void> => {
      await engine.containers.signal(Id, "SIGINT");
      await engine.containers.stop(Id, STOP_SECONDS);
    };
    const stopping = new RestartList(
      writers.filter(({ mustStop }) => mustStop).map(({ container }) => [container.Name, ""]),
    );
    const meanwhile = (): Promise<void> => copyConsistently(project, staying, copy);
    const restart = async (): Promise<void> =>
      restarts.mend(await restarts.round(stopping, { stop, meanwhile, keepsLayers: true }));
    await (stopping.size === 0 ? meanwhile() : project.expectingEnds(restart));
    for (const [name, network] of restarts.networks) restarts.savedOf(name).received = network?.received;
    saved.cleanAtMs = now();
  };
  await allSettledOrThrow([inspecting, withDataAtOnce(context, places, save)]).catch((error: unknown) => {
    // It may have filled the disk.
    rmSync(savedFolder(context), { recursive: true, force: true });
    throw error;
  });
  writeState(context, saved);
}

async function savePlace(
  context: RunContext,
  data: DataAccess,
  place: DataPlace,
  { all, large }: { all: DataPlace[]; large: DataPlace[] },
): Promise<void> {
  if (holdsUsersFiles(context, place)) return new BoundFiles(context, place, all).save(data);
  await withImageTar(context, savedFolder(context), (tar) => {
    if (large.includes(place)) tar.prepare([place]);
    return tar.save(place, data);
  });
}

async function inspect(
  context: RunContext,
  container: Container,
  { places, volatile, now, isShared }: { places: DataPlace[]; volatile: DataPlace[]; now(): number; isShared: boolean },
): Promise<Inspection> {
  const engine = await engineOf(context);
  const network = await networkOf(engine, container);
  const inside = network && (await lookAtServer(engine, container, context.signal));
  const { postgres } = inside && !isShared ? await flush(engine, container, inside, context.signal) : {};
  const onDisk = places.flatMap((place) => destinationsOf(container, place));
  const inMemory = [...memoryMounts(container), ...volatile.flatMap((place) => destinationsOf(container, place))];
  const times = { sinceMs: Date.parse(container.Created), nowMs: now() };
  const [written, bytes] = await Promise.all([
    writtenSince(engine, container, ["/", ...onDisk, ...inMemory], times),
    engine.containers.layerBytes(container.Id),
  ]);
  const parts = container.HostConfig.ReadonlyRootfs ? [] : await layerParts(engine, container, written);
  const files = dataAmong(
    written ??
      parts.filter(({ whole }) => whole).map(({ path }) => ({ path, isFolder: false, bytes: 0, changedAtMs: now() })),
  );
  const mounts = new Set(files.filter(({ isFolder }) => !isFolder).map(({ path }) => mountOf(container, path)));
  const holdsData = mounts.has(undefined);
  const uses = (mount: string): boolean => written === undefined || mounts.has(mount);
  const isVolatile = inMemory.some(uses) || !(holdsData || onDisk.some(uses));
  const lastWriteMs = written ? files.reduce((last, it) => Math.max(last, it.changedAtMs), 0) : now();
  const hasUnlogged = written?.some(({ path }) => UNLOGGED.test(path)) ?? true;
  const mustStop = postgres !== undefined && !isVolatile && (hasUnlogged || !postgres.isFlushed);
  const isLarge = (mount: string): boolean => repaysImageTar(written?.filter(({ path }) => within(path, mount)) ?? []);
  return {
    container,
    program: inside?.program,
    network,
    parts,
    layer: { holdsData, bytes },
    wroteAtMs: isVolatile ? undefined : lastWriteMs,
    mustStop,
    large: places.filter((place) => destinationsOf(container, place).some(isLarge)),
  };
}

/** A one-shot's address is gone with it, so it is known by what it names. */
function fillersOf(
  { loaded }: RunContext,
  { container, network, wroteAtMs }: Inspection,
  all: Container[],
  saved: ResetState,
): SavedContainer["filledBy"] {
  const service = serviceOf(container);
  const wasDialled = network === undefined || network.neighbours.length > 0;
  const names = Object.values(container.NetworkSettings.Networks).flatMap(({ Aliases }) => Aliases ?? []);
  const namesIt = ({ Config: { Entrypoint, Cmd, Env } }: Container): boolean =>
    [Entrypoint, Cmd, Env]
      .flat()
      .join(" ")
      .split(/[^\w.-]+/)
      .some((word) => names.includes(word));
  const oneShots = all.filter(
    (it) => hasEnded(it) && it.State.ExitCode === 0 && (dependenciesOf(it).includes(service) || namesIt(it)),
  );
  // What it was sent after its last write is not on disk.
  if (wroteAtMs !== undefined && !(wasDialled && oneShots.some(({ State }) => Date.parse(State.StartedAt) > wroteAtMs)))
    return undefined;
  const steps = loaded.manifest.phases.connection?.steps ?? [];
  const gateways = Object.values(container.NetworkSettings.Networks).map(({ Gateway }) => Gateway);
  const fromHost =
    network?.neighbours.some((address) => gateways.includes(address) || loaded.manifest.phases.launch?.egress) ?? true;
  return {
    oneShots: wasDialled ? oneShots.map(({ Name }) => Name) : [],
    clients: Object.keys(saved.containers).filter((name) => saved.containers[name]?.uses.includes(container.Name)),
    steps: steps.some((step) => (step.service === undefined ? fromHost : step.service === service)),
  };
}
