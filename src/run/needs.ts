import { availableParallelism, totalmem } from "node:os";
import type { Manifest } from "../manifest/schema/manifest.js";
import { sizeInBytes } from "../manifest/schema/scalars.js";
import type { Engine } from "../platforms/docker/engine/engine.js";

const DOCKER_CHECK =
  /^(containers_|docker_project|ports_disjoint|fully_projected|live_stack|disjointDocker|distinctDocker|fullyProjected|liveStack)/;

/** Whether the manifest cannot run without an engine. */
export async function usesDocker({ phases, live }: Manifest): Promise<boolean> {
  const { compose, provisioner, steps = [] } = phases.launch ?? {};
  const asked = Object.values(phases).flatMap((phase) => [
    ...(phase.assert ?? []).map(({ type }) => type),
    ...Object.entries("isolationChecks" in phase ? (phase.isolationChecks ?? {}) : {}).flatMap(([name, on]) =>
      on ? [name] : [],
    ),
  ]);
  if (compose !== undefined || live?.project !== undefined || asked.some((check) => DOCKER_CHECK.test(check)))
    return true;
  const commands = [provisioner ?? [], steps.map(({ run }) => run)].flat();
  return commands.length > 0 && commands.some((await import("../providers/provisioner/script.js")).namesDocker);
}

/** What the profile needs and the engine, or without Docker this machine, does not have. */
export async function shortages(
  manifest: Manifest,
  profileName: string,
  engine: Engine | undefined,
): Promise<string[]> {
  const { mem, cpu } = manifest.requires?.profiles?.[profileName] ?? {};
  if (mem === undefined && cpu === undefined) return [];
  const info = (await usesDocker(manifest)) ? await engine?.info() : undefined;
  const [holder, bytes, cpus] = info
    ? ["the engine", info.MemTotal, info.NCPU]
    : ["this machine", totalmem(), availableParallelism()];
  const needs = `the profile ${profileName} needs`;
  return [
    ...(mem !== undefined && sizeInBytes(mem) > bytes
      ? [`${needs} ${mem} of memory, and ${holder} has ${(bytes / 2 ** 30).toFixed(1)}g`]
      : []),
    ...(cpu !== undefined && Number(cpu) > cpus ? [`${needs} ${cpu} CPUs, and ${holder} has ${cpus}`] : []),
  ];
}
