import { createServer, type Socket } from "node:net";
import type { RunContext } from "../../../context.js";
import { findOnPath, realPath } from "../../../host/paths.js";
import type { Program } from "../../../host/programs.js";
import type { Guard, GuardOptions } from "../../guard.js";
import { listenIn } from "../../socket.js";
import { engineOf, usesEngine } from "../connection.js";
import { readSetting } from "../engine/contexts.js";
import type { EngineProxy } from "./proxy.js";

/** A socket that passes commands' calls on to the engine, less those that would touch what is not the run's. */
export function openEngineGuard(context: RunContext, { socketName, syncPorts }: GuardOptions): Guard {
  const clients = new Set<Socket>();
  let proxy: Promise<EngineProxy> | undefined;
  let listening: Promise<string> | undefined;
  let remote: Promise<Record<string, string>> | undefined;
  const server = createServer({ allowHalfOpen: true }, async (client) => {
    clients.add(client.on("error", () => {}).on("close", () => clients.delete(client)));
    // Most commands never call the engine, so they do not pay for loading this.
    proxy ??= Promise.all([import("./proxy.js"), listen()]).then(
      ([{ EngineProxy }, socket]) => new EngineProxy(context, { socket, syncPorts }),
    );
    (await proxy).accept(client);
  }).unref();
  const listen = (): Promise<string> => {
    listening ??= listenIn(context.place.scratch, `engine-${socketName}.sock`, server);
    return listening;
  };

  return {
    async wrap(program) {
      // A bare `docker compose` must find the run's stack, never the live one.
      const given: Program["env"] = { COMPOSE_PROJECT_NAME: context.place.project, ...program.env };
      const { DOCKER_CONTEXT, DOCKER_TLS, DOCKER_TLS_VERIFY, DOCKER_CERT_PATH, ...env } = given;
      const socket = await listen();
      if (namesAnotherEngine(program.env, context.environment())) return { ...program, env: given };
      remote ??= remoteVariables(context);
      const DOCKER_HOST = `unix://${socket}`;
      return { ...program, env: { ...(await remote), ...(await forPodman(context, env, DOCKER_HOST)), DOCKER_HOST } };
    },
    describe: async () => "Docker calls pass a guard that refuses changes to what the run does not own",
    async close() {
      await listening?.catch(() => {});
      server.close();
      for (const client of clients) client.destroy();
      await (await proxy)?.close();
    },
  };
}

/**
 * `podman` itself needs no socket, and goes through one only when told to. Beside a Docker engine it is left alone,
 * as any other engine is.
 */
async function forPodman(context: RunContext, env: Program["env"], guard: string): Promise<Program["env"]> {
  if (!usesEngine(context.ledger.record) && !findOnPath("podman", env)) return env;
  const engine = await engineOf(context).catch(() => undefined);
  if (engine && !engine.podman) return env;
  const { CONTAINER_CONNECTION, ...rest } = env;
  return { ...engine?.podman?.buildVariables, ...rest, CONTAINER_HOST: guard };
}

/** A command whose own `env` names another engine must not be sent to the run's. */
function namesAnotherEngine(own: NodeJS.ProcessEnv, inherited: NodeJS.ProcessEnv): boolean {
  if (own.DOCKER_HOST === inherited.DOCKER_HOST && own.DOCKER_CONTEXT === inherited.DOCKER_CONTEXT) return false;
  return addressOf(own) !== addressOf(inherited);
}

/** Empty when the settings name none. */
function addressOf(env: NodeJS.ProcessEnv): string {
  try {
    return readSetting(env).host.replace(/^unix:\/\/(.*)/, (_, path) => `unix://${realPath(path)}`);
  } catch {
    return "";
  }
}

/** Testcontainers takes a socket to mean that containers' ports are on this machine. */
async function remoteVariables(context: RunContext): Promise<Record<string, string>> {
  if (addressOf(context.environment()).startsWith("unix://")) return {};
  const host = (await engineOf(context).catch(() => undefined))?.endpoint.remoteHost;
  return host ? { TESTCONTAINERS_HOST_OVERRIDE: host } : {};
}
