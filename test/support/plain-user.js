import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { composeCommand } from "../../src/platforms/docker/engine/compose-plugin.js";
import { testenv } from "./cli.js";
import { engineSocket } from "./engine-front.js";
import { folder } from "./repo.js";

/** This user's id, or nobody's when the tests run as root. */
export const PLAIN_USER = process.getuid() || 65_534;

/** Starts the built CLI as `PLAIN_USER`. Root's own Node, bundle and Compose may be where nobody else can read them. */
export async function testenvAsPlainUser(cwd, args, { env: more } = {}) {
  if (process.getuid() === PLAIN_USER) return testenv(cwd, args, { env: more });
  const home = folder();
  const [plugin] = composeCommand(process.env);
  // A Node that loads its own libraries does not run from a copy, so it is copied only when it must be.
  const { failed } = await execa(process.execPath, ["-v"], { cwd: "/", uid: PLAIN_USER, reject: false });
  const copies = {
    ...(failed && { node: process.execPath }),
    dist: process.env.TESTENV_DIST,
    ".docker/cli-plugins/docker-compose": plugin,
  };
  for (const [name, source] of Object.entries(copies))
    cpSync(source, join(home, name), { recursive: true, dereference: true });
  await execa("chown", ["-R", String(PLAIN_USER), home]);
  const socket = await engineSocket();
  const env = {
    HOME: home,
    DOCKER_CONFIG: undefined,
    DOCKER_HOST: `unix://${socket}`,
    TESTENV_DIST: join(home, "dist"),
    ...more,
  };
  const options = { cwd, env, reject: false, all: true, uid: PLAIN_USER, gid: statSync(socket).gid };
  return execa(failed ? join(home, "node") : process.execPath, [join(home, "dist/index.js"), ...args], options);
}
