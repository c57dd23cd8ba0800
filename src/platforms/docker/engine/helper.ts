import { randomBytes } from "node:crypto";
import { ROLE_LABEL } from "../../../isolation/labels.js";
import type { Labels, MountRequest } from "./container-types.js";
import type { Engine } from "./engine.js";
import { EMPTY_TAR } from "./images.js";

/**
 * Lends `use` a container that is never started, through whose archive calls the engine reads and writes the mounts
 * with its own rights. Its image is made from nothing, so there is no pull. Both are removed afterwards.
 */
export async function withHelper<T>(
  engine: Engine,
  runLabels: Labels,
  mounts: MountRequest[],
  use: (id: string) => Promise<T>,
): Promise<T> {
  const name = `testenv-helper-${randomBytes(6).toString("hex")}`;
  const labels = { ...runLabels, [ROLE_LABEL]: "helper" };
  try {
    await engine.images.import(name, EMPTY_TAR, { labels });
    const HostConfig = { Mounts: mounts, NetworkMode: "none" };
    return await use(
      await engine.containers.create({ Image: name, Cmd: ["none"], Labels: labels, HostConfig }, { name }),
    );
  } finally {
    await engine.containers.remove(name);
    await engine.images.remove(name);
  }
}
