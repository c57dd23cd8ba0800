import { execa } from "execa";
import { onTestFinished, vi } from "vitest";

export async function docker(...args) {
  return (await execa("docker", args)).stdout;
}

/** The containerd store fails a whole listing when another test removes an image in the middle of it. */
export const listImages = (...flags) => vi.waitFor(() => docker("image", "ls", ...flags), { timeout: 120_000 });

/** Starts the folder's stack the plain way, as its live copy. `cleanup` removes it, by default after the test. */
export async function startLive(dir, { args = [], env, cleanup = onTestFinished } = {}) {
  const compose = (...more) => execa("docker", ["compose", ...args, ...more], { cwd: dir, env });
  cleanup(() => compose("down", "-v", "-t", "0", "--remove-orphans"));
  await compose("up", "-d");
  return compose;
}

/** The containers, networks, volumes and images whose name or labels hold the slot. */
export async function leftovers(slot) {
  const lists = await Promise.all([
    docker("ps", "-a", "--format", "container {{.Names}} {{.Labels}}"),
    docker("network", "ls", "--format", "network {{.Name}} {{.Labels}}"),
    docker("volume", "ls", "--format", "volume {{.Name}} {{.Labels}}"),
    listImages("--format", "image {{.Repository}}:{{.Tag}}"),
  ]);
  return lists.flatMap((list) => list.split("\n")).filter((line) => line.includes(slot));
}
