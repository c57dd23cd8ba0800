import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { basename, delimiter, join } from "node:path";
import type { RunContext } from "../../../context.js";
import { bundledFile } from "../../../host/bundle.js";
import type { Guard, GuardOptions } from "../../../platforms/guard.js";
import { listenIn } from "../../../platforms/socket.js";
import { noteHostCommand } from "../refresh.js";
import type { ComposeCalls } from "./calls.js";
import { answerCall, DOCKER_COMPOSE_SHIM, dockerShim } from "./shim.js";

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
    writeFileSync(join(folder, "docker"), dockerShim(folder, client), { mode: 0o700 });
    writeFileSync(join(folder, "docker-compose"), DOCKER_COMPOSE_SHIM, { mode: 0o700 });
    return server;
  };

  return {
    async wrap(program) {
      noteHostCommand(context);
      serving ??= serve();
      await serving;
      const PATH = [folder, program.env.PATH ?? "/usr/local/bin:/usr/bin:/bin"].join(delimiter);
      return { ...program, env: { ...program.env, PATH } };
    },
    describe: async () => "docker compose means the copy",
    async close() {
      (await serving?.catch(() => undefined))?.close();
      await (await calls)?.close();
    },
  };
}
