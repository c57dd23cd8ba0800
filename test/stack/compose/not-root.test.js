import { chmodSync, cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { composeCommand } from "../../../src/docker/compose-plugin.js";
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

  const home = folder();
  chmodSync(home, 0o755);
  cpSync(process.env.TESTENV_DIST, join(home, "dist"), { recursive: true });
  await execa("chmod", ["-R", "a+rX", home]);
  const [plugin] = composeCommand(process.env);
  const user = isRoot && {
    uid: NOBODY,
    gid: statSync("/var/run/docker.sock").gid,
    env: { HOME: home, DOCKER_CONFIG: home },
  };
  if (isRoot)
    await execa("sh", ["-c", 'mkdir cli-plugins && ln -s "$(readlink -f "$0")" cli-plugins/docker-compose', plugin], {
      cwd: home,
    });
  const { exitCode, all } = await execa(process.execPath, [join(home, "dist/index.js")], {
    cwd: dir,
    reject: false,
    all: true,
    ...user,
  });
  expect(exitCode, all).toBe(0);
});
