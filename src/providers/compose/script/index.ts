import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { basename, delimiter, join } from "node:path";
import type { RunContext } from "../../../context.js";
import { bundledFile } from "../../../host/bundle.js";
import { findOnPath } from "../../../host/paths.js";
import { composeCommand } from "../../../platforms/docker/engine/compose-plugin.js";
import type { Guard, GuardOptions } from "../../../platforms/guard.js";
import { listenIn } from "../../../platforms/socket.js";
import { noteHostCommand } from "../refresh.js";
import type { ComposeCalls } from "./calls.js";
import { answerCall, composeShim, dockerShim } from "./shim.js";

/**
 * Puts a `docker` first on PATH that asks this process what a Compose command is to act on. A DOCKER_CONFIG of our
 * own would catch more, but `docker login` could then not rename its new file into the user's folder.
 */
export function openComposeGuard(context: RunContext, options: GuardOptions): Guard {
  const folder = join(context.place.scratch, `compose-${options.socketName}`);
  let calls: Promise<ComposeCalls> | undefined;
  let serving: Promise<Server> | undefined;

  const serve = async (): Promise<Server> => {
    const server = createServer({ allowHalfOpen: true }, (connection) =>
      answerCall(connection, async (call) => {
        calls ??= import("./calls.js").then(({ ComposeCalls }) => new ComposeCalls(context, folder, options));
        return (await calls).answer(call);
      }),
    );
    const socket = await listenIn(context.place.scratch, `${basename(folder)}.sock`, server.unref());
    // Without `--`, Node would take a command's --env-file for its own.
    const client = [process.execPath, "--", bundledFile("index.js"), "__compose", socket];
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const env = context.environment();
    const alone = findOnPath("docker", env) ? undefined : composeCommand(env);
    // A script that looks for `docker` must not find one where there is none.
    const docker = join(folder, alone ? "no-docker" : "docker");
    writeFileSync(docker, dockerShim(folder, client, alone), { mode: 0o700 });
    writeFileSync(join(folder, "docker-compose"), composeShim(docker), { mode: 0o700 });
    return server;
  };

  return {
    async wrap(program) {
      noteHostCommand(context);
      serving ??= serve();
      await serving;
      const PATH = [folder, program.env.PATH ?? "/usr/local/bin:/usr/bin:/bin"].join(delimiter);
      const provider = program.env.CONTAINER_HOST && { PODMAN_COMPOSE_PROVIDER: join(folder, "docker-compose") };
      return { ...program, env: { ...program.env, ...provider, PATH } };
    },
    describe: async () => "docker compose means the copy",
    async close() {
      (await serving?.catch(() => undefined))?.close();
      await (await calls)?.close();
    },
  };
}
