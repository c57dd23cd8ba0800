import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { EngineUnreachableError } from "./errors.js";
import { podmanHost } from "./podman/sockets.js";

const DEFAULT_SOCKET = "/var/run/docker.sock";
const DEFAULT_HOST = `unix://${DEFAULT_SOCKET}`;

export interface EngineSetting {
  host: string;
  /** Docker's own programs would not find it. */
  isFallback?: boolean;
  tls?: { ca?: Buffer; cert?: Buffer; key?: Buffer; rejectUnauthorized: boolean };
}

/**
 * The `docker` CLI's choice: `DOCKER_HOST`, then `DOCKER_CONTEXT`, then the current context, then the usual socket.
 * Where that is missing, Podman's.
 */
export function readSetting(env: NodeJS.ProcessEnv): EngineSetting {
  const folder = env.DOCKER_CONFIG || join(env.HOME || homedir(), ".docker");
  const name = env.DOCKER_HOST ? "default" : env.DOCKER_CONTEXT || currentContext(folder);
  if (name !== "default") return readContext(folder, name);
  const podman = env.DOCKER_HOST || existsSync(DEFAULT_SOCKET) ? undefined : podmanHost(env);
  if (podman) return { host: podman, isFallback: true };
  const host = env.DOCKER_HOST || DEFAULT_HOST;
  if (!env.DOCKER_TLS_VERIFY && !env.DOCKER_TLS) return { host };
  return { host, tls: readTls(env.DOCKER_CERT_PATH || folder, Boolean(env.DOCKER_TLS_VERIFY)) };
}

/** The environment in which Docker's own programs use the engine that testenv does. */
export function withEngineHost(env: Record<string, string>): Record<string, string> {
  try {
    const { host, isFallback } = readSetting(env);
    return isFallback ? { ...env, DOCKER_HOST: host } : env;
  } catch {
    // The program says what is wrong with the context, if it needs the engine.
    return env;
  }
}

function currentContext(folder: string): string {
  try {
    return JSON.parse(readFileSync(join(folder, "config.json"), "utf8")).currentContext || "default";
  } catch {
    // The CLI, too, goes on without a file that it cannot read.
    return "default";
  }
}

function readContext(folder: string, name: string): EngineSetting {
  const id = createHash("sha256").update(name).digest("hex");
  const file = join(folder, "contexts/meta", id, "meta.json");
  if (!existsSync(file)) {
    throw new EngineUnreachableError(`there is no Docker context "${name}"; \`docker context ls\` lists them`);
  }
  const { Host, SkipTLSVerify } = JSON.parse(readFileSync(file, "utf8")).Endpoints?.docker ?? {};
  const certificates = join(folder, "contexts/tls", id, "docker");
  const tls = SkipTLSVerify || existsSync(certificates) ? readTls(certificates, !SkipTLSVerify) : undefined;
  return { host: Host || DEFAULT_HOST, tls };
}

function readTls(folder: string, rejectUnauthorized: boolean): EngineSetting["tls"] {
  const [ca, cert, key] = ["ca.pem", "cert.pem", "key.pem"].map((name) => {
    return existsSync(join(folder, name)) ? readFileSync(join(folder, name)) : undefined;
  });
  return { ca, cert, key, rejectUnauthorized };
}
