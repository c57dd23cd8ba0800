import type { PlatformContext } from "../../context.js";
import { SlotInUseError } from "../../errors.js";
import { SLOT_LABEL } from "../../isolation/labels.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import { needsPlatform } from "../../providers/declarations.js";
import type { SharedPlatform } from "../platform.js";
import { DOCKER, engineOf, recordEngineUse } from "./connection.js";
import { publishedPorts } from "./inventory.js";
import { mark, markedRuns } from "./marker.js";
import { ownedThings } from "./owned.js";
import { clearEngine, removeAsEngine } from "./release.js";

const DOCKER_CHECK =
  /^(containers_|docker_project|ports_disjoint|fully_projected|live_stack|disjointDocker|distinctDocker|fullyProjected|liveStack)/;

/** A Docker engine. */
export const dockerPlatform: SharedPlatform = {
  name: DOCKER,
  noun: "the engine",
  absent: "no Docker engine answers, and the manifest uses none",
  connect: (connections) => engineOf({ connections }),
  isRequired,
  claim,
  release: clearEngine,
  forceRemove: removeAsEngine,

  async assertSteady(connections) {
    const { api, events } = await engineOf({ connections });
    await api.json({ path: "/_ping" });
    if (events.lost) throw events.lost;
  },
  async keep(context, lease) {
    await mark(await engineOf(context), { ...context.ledger.record, ...lease }, context.place.project, ".kept");
  },
  async listOwned(run, connections) {
    return (await ownedThings(await engineOf({ connections }), run)).map(({ kind, name }) => `${kind} ${name}`);
  },
  markedRuns: async (connections) => markedRuns(await engineOf({ connections })),
  async labelledSlots(connections) {
    const labelled = await (await engineOf({ connections })).containers.list({ label: [SLOT_LABEL] });
    return labelled.flatMap(({ Labels }) => Labels[SLOT_LABEL] ?? []);
  },
  withView: async (env, signal, use) => (await import("./engine/visibility.js")).withView(env, signal, use),
  async capacity(connections) {
    const { MemTotal, NCPU } = await (await engineOf({ connections })).info();
    return { bytes: MemTotal, cpus: NCPU };
  },
  async portsInUse(connections) {
    const containers = await (await engineOf({ connections })).containers.list();
    return containers.flatMap(publishedPorts).map(({ port }) => port);
  },
  async hostAddress(context) {
    return (await import("./engine/host-address.js")).hostAddress(await engineOf(context), context.environment());
  },

  findLive: async (context) => (await import("./live/find.js")).findLive(context),
  watch: async (context) => (await import("./checks/index.js")).openDockerChecks(context),
  guard: async (context, options) => (await import("./guard/index.js")).openEngineGuard(context, options),
};

async function isRequired(loaded: LoadedManifest): Promise<boolean> {
  const { phases, live } = loaded.manifest;
  const { provisioner, steps = [] } = phases.launch ?? {};
  const asked = Object.values(phases).flatMap((phase) => [
    ...(phase.assert ?? []).map(({ type }) => type),
    ...Object.entries("isolationChecks" in phase ? (phase.isolationChecks ?? {}) : {}).flatMap(([name, on]) =>
      on ? [name] : [],
    ),
  ]);
  if (needsPlatform(loaded, DOCKER) || live?.project !== undefined || asked.some((check) => DOCKER_CHECK.test(check)))
    return true;
  const commands = [provisioner ?? [], steps.map(({ run }) => run)].flat();
  return commands.length > 0 && commands.some((await import("../../providers/provisioner/script.js")).namesDocker);
}

async function claim(context: PlatformContext, { chosenSlot }: { chosenSlot: boolean }): Promise<void> {
  const { ledger, place } = context;
  const engine = await engineOf(context);
  const run = { ...ledger.record, projects: [place.project] };
  const record = (): void => {
    ledger.record.projects = run.projects;
    recordEngineUse(ledger);
  };
  // Nobody else has a random slot, so that one can be on record before its marker is made.
  if (!chosenSlot) record();
  else if ((await ownedThings(engine, run)).length > 0) throw new SlotInUseError(place.slot);
  if (!(await mark(engine, run, place.project))) throw new SlotInUseError(place.slot);
  if (chosenSlot) record();
}
