import { randomBytes } from "node:crypto";
import { ROLE_LABEL } from "../../../isolation/labels.js";
import type { Labels, MountRequest } from "./container-types.js";
import { type Engine, unlessRefused } from "./engine.js";
import { EMPTY_TAR } from "./images.js";

/**
 * Lends `use` a container that is never started, through whose archive calls the engine reads and writes the mounts
 * with its own rights. `image` is any that the engine has. Without it, one is made from nothing and removed afterwards,
 * which takes the containerd store ten times as long.
 */
export async function withHelper<T>(
  engine: Engine,
  runLabels: Labels,
  mounts: MountRequest[],
  use: (id: string) => Promise<T>,
  image?: string,
): Promise<T> {
  const name = `testenv-helper-${randomBytes(6).toString("hex")}`;
  let id: string | undefined;
  try {
    id =
      image === undefined ? undefined : await unlessRefused(createHelper(engine, runLabels, mounts, image, { name }));
    if (id !== undefined) return await use(id);
    await engine.images.import(name, EMPTY_TAR, { labels: { ...runLabels, [ROLE_LABEL]: "helper" } });
    return await use(await createHelper(engine, runLabels, mounts, name, { name }));
  } finally {
    await engine.containers.remove(name);
    // On Podman, a second container of the image may still serve an archive whose reader has left.
    if (id === undefined) await engine.images.remove(name, { force: engine.podman !== undefined });
  }
}

/** It gets none of the image's volumes, and none of its labels, which may name the live stack's project. */
export async function createHelper(
  engine: Engine,
  runLabels: Labels,
  mounts: MountRequest[],
  image: string,
  { name, argv = ["none"], hasInput = false }: { name?: string; argv?: string[]; hasInput?: boolean } = {},
): Promise<string> {
  const { Id: Image = image, Config } = image === name ? {} : await engine.images.recent(image);
  const { Labels: inherited, Volumes } = Config ?? {};
  const blanked = Object.fromEntries(Object.keys(inherited ?? {}).map((label) => [label, ""]));
  const Labels = { ...blanked, ...runLabels, [ROLE_LABEL]: "helper" };
  const Mounts = [...mounts, ...Object.keys(Volumes ?? {}).map((Target) => ({ Type: "tmpfs", Target }))];
  const HostConfig = { Mounts, NetworkMode: "none" };
  const program = { Entrypoint: argv, User: "0:0", WorkingDir: "/", Healthcheck: { Test: ["NONE"] } };
  // Its input ends with the connection that is attached to it.
  const input = { OpenStdin: hasInput, StdinOnce: hasInput };
  return engine.containers.create({ Image, ...program, ...input, Labels, HostConfig, NetworkDisabled: true }, { name });
}
