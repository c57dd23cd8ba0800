import { mkdirSync } from "node:fs";
import { posix } from "node:path";
import type { RunContext } from "../../../context.js";
import { kindOf } from "../../../host/paths.js";
import { allSettledOrThrow } from "../../../host/settle.js";
import { engineOf } from "../connection.js";
import { hasEnded, isRunning, serviceOf } from "../containers/project.js";
import { dependenciesOf } from "../containers/stopping.js";
import { withData } from "../data/archives.js";
import { type DataPlace, dataPlaces } from "../data/places.js";
import type { Container } from "../engine/container-types.js";
import type { Engine } from "../engine/engine.js";
import { dataAmong, memoryMounts, mountOf, PACKAGE_FOLDERS, writtenSince } from "./files.js";
import { type LayerPart, layerParts, saveLayer } from "./layer.js";
import { type Network, networkOf } from "./network.js";
import { flushRedis } from "./redis.js";
import { learnUses, type Saved, type SavedContainer, savedFolder, writeSaved } from "./saved.js";
import { destinationsOf, resetSettings } from "./scope.js";

interface Survey {
  container: Container;
  network?: Network;
  parts: LayerPart[];
  layer: SavedContainer["layer"];
  /** A restart loses what it holds. */
  isVolatile: boolean;
}

/** Saves the data of a stack that is ready. Its writers are paused meanwhile, and nothing restarts. */
export async function saveStack(context: RunContext, all: Container[]): Promise<void> {
  const engine = await engineOf(context);
  const { keep } = resetSettings(context);
  const running = all.filter((it) => isRunning(it) && !keep.includes(serviceOf(it)));
  const [{ own, shared, volatile }, now] = await Promise.all([dataPlaces(context, all), engine.clock()]);
  const places = own.filter(
    ({ name, services }) =>
      !PACKAGE_FOLDERS.includes(posix.basename(name)) && !services.some((it) => keep.includes(it)),
  );
  const sharedData = shared.filter(({ type, source }) => type === "volume" || kindOf(source) === "folder");
  for (const { name } of sharedData)
    context.journal.emit("note", `a reset leaves ${name} as it is, since it is shared`);
  const isShared = (it: Container): boolean => sharedData.some(({ writers }) => writers.includes(serviceOf(it)));
  mkdirSync(savedFolder(context), { recursive: true, mode: 0o700 });

  const surveying = Promise.all(
    running.map((it) => survey(engine, it, { places, volatile, now, isShared: isShared(it) })),
  );
  const save = async (savePlaces?: () => Promise<void>): Promise<void> => {
    const surveys = await surveying;
    const writing = surveys.filter(
      ({ container, layer }) => layer.holdsData || places.some(({ writers }) => writers.includes(serviceOf(container))),
    );
    const saveLayers = surveys
      .filter(({ parts, layer }) => parts.length > 0 && layer.holdsData)
      .map(
        ({ container, parts }) =>
          () =>
            saveLayer(context, container, parts),
      );
    await whilePaused(
      engine,
      writing.map(({ container }) => container),
      () => allSettledOrThrow([savePlaces, ...saveLayers].map(async (work) => work?.())),
    );
  };
  await allSettledOrThrow([
    surveying,
    places.length === 0
      ? save()
      : withData(context, places, (data) => save(() => data.save(places, savedFolder(context)))),
  ]);

  const surveys = await surveying;
  const saved: Saved = { cleanAtMs: now(), places, containers: {} };
  for (const { container, network, layer } of surveys) {
    const { listening, received } = network ?? {};
    const startedAt = container.State.StartedAt;
    saved.containers[container.Name] = {
      startedAt,
      listening,
      received,
      uses: [],
      layer,
      isShared: isShared(container),
    };
  }
  learnUses(saved, new Map(surveys.map(({ container, network }) => [container.Name, network])));
  for (const it of surveys.filter(({ isVolatile }) => isVolatile))
    Object.assign(saved.containers[it.container.Name] ?? {}, { filledBy: fillersOf(context, it, all, saved) });
  writeSaved(context, saved);
}

async function survey(
  engine: Engine,
  container: Container,
  { places, volatile, now, isShared }: { places: DataPlace[]; volatile: DataPlace[]; now(): number; isShared: boolean },
): Promise<Survey> {
  const network = await networkOf(engine, container);
  if (network && !isShared) await flushRedis(engine, container, network);
  const onDisk = places.flatMap((place) => destinationsOf(container, place));
  const inMemory = [...memoryMounts(container), ...volatile.flatMap((place) => destinationsOf(container, place))];
  const times = { sinceMs: Date.parse(container.Created), nowMs: now() };
  const [written, bytes] = await Promise.all([
    writtenSince(engine, container, ["/", ...onDisk, ...inMemory], times),
    engine.containers.layerBytes(container.Id),
  ]);
  const parts = container.HostConfig.ReadonlyRootfs ? [] : await layerParts(engine, container, written);
  const files = dataAmong(written ?? parts.filter(({ whole }) => whole).map(({ path }) => ({ path, isFolder: false })));
  const mounts = new Set(files.filter(({ isFolder }) => !isFolder).map(({ path }) => mountOf(container, path)));
  const holdsData = mounts.has(undefined);
  const isDurable = holdsData || onDisk.some((it) => written === undefined || mounts.has(it));
  const isVolatile = !isDurable || inMemory.some((it) => written === undefined || mounts.has(it));
  return { container, network, parts, layer: { holdsData, bytes }, isVolatile };
}

/** A one-shot's address is gone with it, so it is known by what it names. */
function fillersOf(
  { loaded }: RunContext,
  { container, network }: Survey,
  all: Container[],
  saved: Saved,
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

async function whilePaused(engine: Engine, containers: Container[], work: () => Promise<void>): Promise<void> {
  const paused: string[] = [];
  try {
    await allSettledOrThrow(containers.map(({ Id }) => engine.containers.pause(Id).then(() => paused.push(Id))));
    await work();
  } finally {
    await allSettledOrThrow(paused.map((id) => engine.containers.unpause(id)));
  }
}
