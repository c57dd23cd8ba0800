import { readFile } from "node:fs/promises";
import type { NetworkEndpoint } from "./container-types.js";
import { type Engine, unlessMissing } from "./engine.js";

/** Docker Desktop and its like run the engine in a virtual machine, and forward ports from the real one. */
export async function isDesktop(engine: Engine): Promise<boolean> {
  if (process.platform === "darwin") return true;
  // Podman takes a second to tell about itself.
  return !engine.podman && (await engine.info()).OperatingSystem.includes("Docker Desktop");
}

/** This process's place on a network, when it runs in a container of the very engine that it talks to. */
export async function ownEndpoint(engine: Engine): Promise<NetworkEndpoint | undefined> {
  const mounts = await readFile("/proc/self/mountinfo", "utf8").catch(() => "");
  const id = /\/([0-9a-f]{64})\/(?:userdata\/)?hostname \/etc\/hostname /.exec(mounts)?.[1];
  const container = id === undefined ? undefined : await unlessMissing(engine.containers.inspect(id));
  return Object.values(container?.NetworkSettings.Networks ?? {}).find(({ Gateway }) => Gateway !== "");
}
