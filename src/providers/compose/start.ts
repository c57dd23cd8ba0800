import type { RunContext } from "../../context.js";
import { launchWithEgress } from "../../egress/index.js";
import { Failure, messageOf } from "../../errors.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { COMPOSE_PROJECT, ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import type { LeasedPublication } from "../../isolation/publications.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { publishing } from "../../platforms/docker/engine/publishing.js";
import { foreignResources, readInventory } from "../../platforms/docker/inventory.js";
import type { Layout } from "../layout.js";
import type { LaunchOptions, Stack } from "../provider.js";
import { buildBases } from "./base-builds.js";
import { beginCopies } from "./copies.js";
import { ensureImages } from "./images.js";
import { type Isolated, isolate, type PlanInputs } from "./isolate.js";
import { launchCompose } from "./launch.js";
import { rolesOf } from "./launch-model.js";
import type { CheckpointHooks } from "./launch-order.js";
import { publishedPort } from "./leases.js";
import { refreshCopies } from "./refresh.js";
import { assertEngineSees, assertSourcesExist } from "./visible-binds.js";

/** The engine gives a subnet to one network only, so the loser of a race hears of it. */
const SUBNET_TAKEN = /Pool overlaps|overlapping IPv[46]|subnet \S+ is already used/i;
const SUBNET_TRIES = 5;

export async function startIsolated(
  context: RunContext,
  inputs: PlanInputs,
  planned: Isolated,
  options: LaunchOptions,
): Promise<Stack> {
  const { cli, facts } = inputs;
  const { readyTimeoutMs } = options;
  const checkpoints = context.loaded.manifest.phases.launch?.checkpoint ? import("./checkpoint/index.js") : undefined;
  let copies: ReturnType<typeof beginCopies> | undefined;
  let prepared: Promise<unknown> | undefined;
  const prepare = async (): Promise<void> => {
    copies ??= beginCopies(context, facts, planned.draft.binds);
    prepared ??= allSettledOrThrow([
      copies.mountable,
      assertEngineSees(context, planned.draft, facts),
      assertSourcesExist(inputs),
    ]);
    await prepared;
  };

  if (context.ledger.record.scriptServices) await takeOverFromScripts(context);
  await buildBases(context, inputs, planned.draft);
  let isolated = planned;
  if (planned.awaitsImages) {
    await ensureImages(context, cli, planned.model);
    isolated = await again(context, inputs, planned);
  }
  const lookUpCheckpoint = async (): Promise<CheckpointHooks | undefined> =>
    checkpoints?.then(({ checkpointHooks, plannedLaunch }) =>
      checkpointHooks(plannedLaunch(context, inputs, isolated), options),
    );
  for (let tries = 1; ; tries++) {
    try {
      const stack = await launchWithEgress(context, isolated, (model) =>
        launchCompose(context, { model, cli, prepare, lookUpCheckpoint, readyTimeoutMs, ...rolesOf(inputs) }),
      );
      await assignPorts(context, stack.layout, isolated.ports);
      await copies?.complete;
      return stack;
    } catch (error) {
      await Promise.allSettled([copies?.complete]);
      const said = messageOf(error) + (error instanceof Failure ? error.blame.output : "");
      if (!SUBNET_TAKEN.test(said) || tries === SUBNET_TRIES) throw error;
      context.journal.emit("note", "another stack took a subnet first; choosing again");
      await removeNetworks(context);
      const others = await foreignResources(context, await readInventory(context));
      isolated = await again(context, { ...inputs, facts: { ...facts, others } }, isolated);
    }
  }
}

/** A setup step may have started the stack. Its volumes and copies stay, with what it put there. */
async function takeOverFromScripts(context: RunContext): Promise<void> {
  const { place, loaded } = context;
  await refreshCopies(context);
  if (!loaded.manifest.phases.launch?.egress) return;
  // The launch starts a sidecar of its own, and each container knows its sidecar by address.
  const { containers } = await engineOf(context);
  const made = await containers.list({ label: [`${SLOT_LABEL}=${place.slot}`] });
  const gated = made.filter(
    ({ Labels }) => Labels?.[COMPOSE_PROJECT] === place.project || Labels?.[ROLE_LABEL] === "gate",
  );
  await Promise.all(gated.map(({ Id }) => containers.remove(Id)));
  await removeNetworks(context);
}

/** A port may sit on another service's container, or on the host's own network, where no container lists it. */
async function assignPorts(context: RunContext, { services }: Layout, ports: LeasedPublication[]): Promise<void> {
  const { dial } = await publishing(await engineOf(context), context.environment());
  const listed = structuredClone(services);
  for (const [name, service] of Object.entries(services)) {
    const own = ports.filter((it) => it.service === name);
    if (own.length === 0) continue;
    service.ports = own.map((lease) => {
      const { holder, target, protocol } = lease;
      const actual = listed[holder]?.ports.find((it) => it.containerPort === target && it.protocol === protocol);
      return { ...publishedPort(lease, dial), ...actual };
    });
  }
}

async function again(context: RunContext, inputs: PlanInputs, earlier: Isolated): Promise<Isolated> {
  const isolated = await isolate(context, inputs, earlier);
  const [refusal] = isolated.refusals;
  if (refusal) throw new Failure(refusal.message, refusal);
  return isolated;
}

/** Compose makes networks before containers, so these are empty. */
async function removeNetworks(context: RunContext): Promise<void> {
  const { place } = context;
  const { networks } = await engineOf(context);
  const made = await networks.list({ label: [`${SLOT_LABEL}=${place.slot}`, `${COMPOSE_PROJECT}=${place.project}`] });
  await Promise.all(made.map(({ Id }) => networks.remove(Id)));
}
