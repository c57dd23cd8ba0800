import type { Pool } from "undici";
import { readSetting } from "./contexts.js";
import { EngineUnreachableError } from "./errors.js";

export interface Endpoint {
  /** As `DOCKER_HOST` would give it. */
  host: string;
  /** The machine's name, when the engine is reached over a network and not on loopback. */
  remoteHost?: string;
  origin: string;
  options: Pool.Options;
}

/** How to reach the engine that the `docker` CLI would use. Only ssh needs another program. */
export async function findEndpoint(env: NodeJS.ProcessEnv): Promise<Endpoint> {
  const { host, tls } = readSetting(env);
  if (host.startsWith("unix://")) {
    return { host, origin: "http://docker", options: { socketPath: host.slice("unix://".length) } };
  }
  const written = host.includes("://") ? host : `tcp://${host}`;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url?.protocol === "ssh:") {
    const { overSsh } = await import("./ssh.js");
    const { hostname, options } = await overSsh(url, env);
    return { host, remoteHost: unlessLoopback(hostname), origin: "http://docker", options };
  }
  if (url?.protocol !== "tcp:") {
    throw new EngineUnreachableError(`cannot use the Docker host ${host}: expected unix://, tcp:// or ssh://`);
  }
  const origin = `${tls ? "https" : "http"}://${url.hostname}:${url.port || 2375}`;
  return { host, remoteHost: unlessLoopback(url.hostname.replace(/^\[|\]$/g, "")), origin, options: { connect: tls } };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1)$/.test(host);
}

function unlessLoopback(host: string): string | undefined {
  return isLoopback(host) || host === "0.0.0.0" ? undefined : host;
}
