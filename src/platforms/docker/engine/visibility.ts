import { randomBytes } from "node:crypto";
import { findEndpoint } from "./endpoint.js";
import { type Engine, engineAt } from "./engine.js";
import { EngineError } from "./errors.js";
import type { CallOptions } from "./transport.js";

/** Short, since no run is open yet to say what it waits for. */
const ANSWER_TIMEOUT_MS = 3_000;

/** Another machine has none of our folders, so it is not asked. */
export async function withView<T>(
  env: NodeJS.ProcessEnv,
  signal: AbortSignal | undefined,
  use: (sees: (folder: string) => Promise<boolean>) => Promise<T>,
): Promise<T | undefined> {
  const endpoint = await findEndpoint(env);
  if (endpoint.remoteHost !== undefined || endpoint.host.startsWith("ssh:")) return undefined;
  const engine = await engineAt(endpoint, ANSWER_TIMEOUT_MS);
  try {
    return await use((folder) => engineSees(engine, folder, { signal, timeoutMs: ANSWER_TIMEOUT_MS }));
  } finally {
    await engine.close();
  }
}

/**
 * Whether the engine has this path too. It checks a bind's source before it looks for the image, so asking for a
 * container of an image that does not exist tells, and makes nothing.
 */
export async function engineSees(engine: Engine, path: string, options?: CallOptions): Promise<boolean> {
  if (engine.podman) return engine.podman.sees(path, options);
  const Image = `testenv-absent-${randomBytes(8).toString("hex")}`;
  const Mounts = [{ Type: "bind", Source: path, Target: "/probe", ReadOnly: true }];
  try {
    await engine.containers.create({ Image, HostConfig: { Mounts, NetworkMode: "none" } }, options);
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    return !error.message.includes("invalid mount config");
  }
  return true;
}
