import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { composeCommand } from "../../../src/docker/compose-plugin.js";
import { findEndpoint } from "../../../src/docker/endpoint.js";
import { testenv } from "../../support/cli.js";
import { docker } from "../../support/docker.js";
import { folder, manifest } from "../../support/repo.js";

const NOBODY = 65_534;

test("for a user who is not root, a copy still has the files that only a container's user can read, and their owner", async () => {
  const dir = folder({
    "compose.yaml": {
      services: { db: { image: "testbox:1", command: "sleep 600", user: "4321", volumes: ["./state:/state"] } },
    },
    "state/closed/file": "kept",
    ...manifest({
      phases: {
        launch: { compose: true },
        test: {
          actions: [
            {
              name: "own",
              invoke: { service: "db", run: "cd /state/closed && touch new && cat file" },
              expect: { contains: "kept" },
            },
          ],
        },
      },
    }),
  });
  const asRoot = (script) =>
    docker("run", "--rm", "--network=none", "-v", `${dir}:/repo`, "testbox:1", "sh", "-c", script);
  const isRoot = process.getuid() === 0;
  await asRoot(
    `chown -R ${isRoot ? NOBODY : process.getuid()} /repo; chown -R 4321 /repo/state/closed; chmod 700 /repo/state/closed`,
  );
  onTestFinished(() => asRoot("rm -r /repo/state"));

  const { exitCode, all } = await (isRoot ? runAsNobody(dir) : testenv(dir, []));
  expect(exitCode, all).toBe(0);
});

/** Root's own Node, bundle and Compose may be where nobody else can read them. */
async function runAsNobody(cwd) {
  const home = folder();
  const [plugin] = composeCommand(process.env);
  const copies = {
    node: process.execPath,
    dist: process.env.TESTENV_DIST,
    ".docker/cli-plugins/docker-compose": plugin,
  };
  for (const [name, source] of Object.entries(copies))
    cpSync(source, join(home, name), { recursive: true, dereference: true });
  await execa("chmod", ["-R", "a+rX", home]);
  const { host, options } = await findEndpoint(process.env);
  const env = { HOME: home, DOCKER_CONFIG: undefined, DOCKER_HOST: host, TESTENV_DIST: join(home, "dist") };
  const user = { uid: NOBODY, gid: statSync(options.socketPath).gid };
  return execa(join(home, "node"), [join(home, "dist/index.js")], { cwd, env, reject: false, all: true, ...user });
}
