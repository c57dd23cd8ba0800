import { availableParallelism, totalmem } from "node:os";
import type { RunContext } from "../context.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { sizeInBytes } from "../manifest/schema/scalars.js";
import { namedPortKeys, names } from "../manifest/uses.js";
import type { OwnedResources } from "../ownership/record.js";
import { release } from "../ownership/release.js";
import { judgeRuns } from "../ownership/sweep.js";
import { isWithWatchdog } from "../ownership/watchdog.js";
import type { Connections } from "../platforms/connections.js";
import type { SharedPlatform } from "../platforms/platform.js";
import { claimedPlatforms, stackPlatform } from "../platforms/registry.js";

/** Leases the ports that the manifest names, and finds `{docker_host}`. */
export async function fillPlaceholders(context: RunContext, platform: SharedPlatform | undefined): Promise<void> {
  const { loaded, ports, ledger, connections } = context;
  ports.avoid((await platform?.portsInUse(connections)) ?? []);
  for (const key of namedPortKeys(loaded.manifest)) ports.named.set(key, await ports.lease(key));
  const dockerHost = names(loaded.manifest, "docker_host") ? await platform?.hostAddress(context) : undefined;
  ledger.update((record) => Object.assign(record, { namedPorts: Object.fromEntries(ports.named), dockerHost }));
}

/** For a run that was to need no stack, when one of its scripts starts one. */
export async function claimLate(context: RunContext): Promise<void> {
  const { platforms, layout } = context.ledger.record;
  const platform = stackPlatform(context.loaded);
  const isClaimed = platforms.includes(platform.name);
  if (!isClaimed) await platform.claim(context, { chosenSlot: true });
  if (!isClaimed || (layout === undefined && context.namedPorts.size === 0)) await fillPlaceholders(context, platform);
}

/** Removes what dead runs left. It is not this run's business if that fails: `sweep` will say why. */
export async function sweepAbandoned({ journal, connections }: RunContext, platforms: SharedPlatform[]): Promise<void> {
  const runs = await judgeRuns(platforms, connections).catch(() => []);
  const isInReach = (run: OwnedResources): boolean =>
    claimedPlatforms(run).every((platform) => !platform.onDemand || platforms.includes(platform));
  const sweeps = runs
    .filter(({ run, state }) => (state === "dead" || state === "expired") && !isWithWatchdog(run) && isInReach(run))
    .map(async ({ run }) => {
      const remaining = await release(run, { connections });
      if (remaining.length === 0 && run.place.repo)
        journal.emit("note", `removed what the dead run ${run.place.slot} left`);
    });
  await Promise.allSettled(sweeps);
}

export interface Capacity {
  /** Such as "the engine". */
  holder: string;
  bytes: number;
  cpus: number;
}

/** The memory and CPUs of the platform or, without one, of this machine. */
export async function capacityOf(platform: SharedPlatform | undefined, connections: Connections): Promise<Capacity> {
  if (platform === undefined) return { holder: "this machine", bytes: totalmem(), cpus: availableParallelism() };
  return { holder: platform.noun, ...(await platform.capacity(connections)) };
}

/** What the profile needs and the stack's platform, or for a stack that needs none this machine, does not have. */
export async function shortages(loaded: LoadedManifest, profile: string, connections: Connections): Promise<string[]> {
  const { mem, cpu } = loaded.manifest.requires?.profiles?.[profile] ?? {};
  if (mem === undefined && cpu === undefined) return [];
  const platform = stackPlatform(loaded);
  const { holder, bytes, cpus } = await capacityOf(
    (await platform.isRequired(loaded)) ? platform : undefined,
    connections,
  );
  const needs = `the profile ${profile} needs`;
  return [
    ...(mem !== undefined && sizeInBytes(mem) > bytes
      ? [`${needs} ${mem} of memory, and ${holder} has ${(bytes / 2 ** 30).toFixed(1)}g`]
      : []),
    ...(cpu !== undefined && Number(cpu) > cpus ? [`${needs} ${cpu} CPUs, and ${holder} has ${cpus}`] : []),
  ];
}
