import { connect, isIP, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { readSetting } from "./contexts.js";
import { EngineUnreachableError } from "./errors.js";

export interface Endpoint {
  /** As `DOCKER_HOST` would give it. */
  host: string;
  /** The machine's name, when the engine is reached over a network and not on loopback. */
  remoteHost?: string;
  /** The Host header. */
  authority: string;
  /** How many connections may be open at once. Default: any number. */
  maxConnections?: number;
  /** A connection of its own, on which either side may finish writing first. */
  dial(): Duplex;
}

/** How to reach the engine that the `docker` CLI would use. Only ssh needs another program. */
export async function findEndpoint(env: NodeJS.ProcessEnv): Promise<Endpoint> {
  const { host, tls } = readSetting(env);
  if (host.startsWith("unix://")) {
    const path = host.slice("unix://".length);
    const dial = (): Duplex => connect({ path, allowHalfOpen: true });
    return { host, authority: "docker", dial };
  }
  const written = host.includes("://") ? host : `tcp://${host}`;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url?.protocol === "ssh:") {
    const { overSsh } = await import("./ssh.js");
    const { hostname, ...way } = await overSsh(url, env);
    return { host, remoteHost: unlessLoopback(hostname), authority: "docker", ...way };
  }
  if (url?.protocol !== "tcp:") {
    throw new EngineUnreachableError(`cannot use the Docker host ${host}: expected unix://, tcp:// or ssh://`);
  }
  const authority = `${url.hostname}:${url.port || 2375}`;
  const address = { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || 2375), allowHalfOpen: true };
  const open: (options: typeof address) => Socket = tls ? (await import("node:tls")).connect : connect;
  const secure = tls && { ...tls, servername: isIP(address.host) ? undefined : address.host };
  const dial = (): Duplex => open({ ...address, ...secure }).setNoDelay();
  return { host, remoteHost: unlessLoopback(address.host), authority, dial };
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1)$/.test(host);
}

function unlessLoopback(host: string): string | undefined {
  return isLoopback(host) || host === "0.0.0.0" ? undefined : host;
}
