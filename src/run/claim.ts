import { namedPortKeys, names } from "../manifest/uses.js";
import { release } from "../ownership/release.js";
import { SlotInUseError } from "../ownership/scratch.js";
import { findRuns, isAbandoned } from "../ownership/sweep.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { EngineUnreachableError } from "../platforms/docker/engine/errors.js";
import { mark } from "../platforms/docker/marker.js";
import { ownedThings } from "../platforms/docker/owned.js";
import type { OwnedContext } from "./context.js";
import { shortages, usesDocker } from "./needs.js";
import type { Session } from "./session.js";

/** What kept the run from its engine or its ports, for setup to report. */
export interface Unclaimed {
  error: unknown;
}

/** Comes before setup. Throws only when the slot is in use. */
export async function claim(session: Session): Promise<Unclaimed | undefined> {
  try {
    await claimAll(session);
    return undefined;
  } catch (error) {
    if (error instanceof SlotInUseError) throw error;
    return { error };
  }
}

async function claimAll(session: Session): Promise<void> {
  const { context, options } = session;
  // Loading the provider overlaps with the engine's first answers. Setup reports it if that fails.
  void session.provider().catch(() => {});
  const engine = await engineIfAny(context);
  const short = await shortages(context.loaded.manifest, context.place.profile, engine);
  if (short.length > 0)
    throw new Error(`${short.join("; ")}. Choose a smaller one of requires.profiles, or give Docker more.`);
  session.sweeping = sweepAbandoned(context, engine);
  const chosenSlot = options.slot !== undefined;
  if (chosenSlot) await session.sweeping;
  await Promise.all([
    engine && claimEngine(context, engine, { chosenSlot }),
    fillPlaceholders(context, engine),
    session.inspector(),
  ]);
}

/** For a run that was to need no stack, when one of its scripts starts one. */
export async function claimLate(context: OwnedContext): Promise<void> {
  const { docker, layout } = context.ledger.record;
  const engine = await context.engine();
  if (!docker) await claimEngine(context, engine, { chosenSlot: true });
  if (!docker || (layout === undefined && context.namedPorts.size === 0)) await fillPlaceholders(context, engine);
}

/** The engine; undefined when none answers and the manifest can do without. */
export async function engineIfAny(context: OwnedContext): Promise<Engine | undefined> {
  try {
    return await context.engine();
  } catch (error) {
    if (error instanceof EngineUnreachableError && !(await usesDocker(context.loaded.manifest))) return undefined;
    throw error;
  }
}

/** Takes the slot on the engine. Until that is certain the record claims nothing there, so nothing is removed. */
async function claimEngine(
  { ledger, place }: OwnedContext,
  engine: Engine,
  { chosenSlot }: { chosenSlot: boolean },
): Promise<void> {
  const run = { ...ledger.record, projects: [place.project] };
  const hold = (): void => ledger.update((record) => Object.assign(record, { docker: true, projects: run.projects }));
  // Nobody else has a random slot, so that one can be on record before its marker is made.
  if (!chosenSlot) hold();
  else if ((await ownedThings(engine, run)).length > 0) throw new SlotInUseError(place.slot);
  if (!(await mark(engine, run, place.project))) throw new SlotInUseError(place.slot);
  if (chosenSlot) hold();
}

/** Leases the ports that the manifest names, and finds `{docker_host}`. */
export async function fillPlaceholders(context: OwnedContext, engine: Engine | undefined): Promise<void> {
  const { loaded, ports, namedPorts, ledger } = context;
  const containers = (await engine?.containers.list()) ?? [];
  ports.avoid(containers.flatMap(({ Ports }) => (Ports ?? []).flatMap(({ PublicPort }) => PublicPort ?? [])));
  for (const key of namedPortKeys(loaded.manifest)) namedPorts.set(key, await ports.lease());
  const dockerHost =
    engine && names(loaded.manifest, "docker_host")
      ? await (await import("../platforms/docker/engine/host-address.js")).hostAddress(engine, context.environment())
      : undefined;
  ledger.update((record) => Object.assign(record, { namedPorts: Object.fromEntries(namedPorts), dockerHost }));
}

/** Removes what dead runs left. It is not this run's business if that fails: `sweep` will say why. */
async function sweepAbandoned({ journal, engine: connect }: OwnedContext, engine: Engine | undefined): Promise<void> {
  const runs = await findRuns(engine).catch(() => []);
  const sweeps = runs.filter(isAbandoned).map(async (run) => {
    const remaining = await release(run, { engine: connect });
    if (remaining.length === 0 && run.place.repo)
      journal.emit("note", `removed what the dead run ${run.place.slot} left`);
  });
  await Promise.allSettled(sweeps);
}
