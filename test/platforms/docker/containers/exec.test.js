import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../../support/cli.js";
import { leftovers } from "../../../support/docker.js";
import { box, SERVE, stackRepo, warnings } from "../../../support/stack.js";

const inService = (service, script, more) => ({ invoke: { service, run: script }, ...more });

test("commands run in a service or in a copy of it, leave no process behind, and hand their files over", async () => {
  const write = "mkdir -p out/deep node_modules /scratch/r; echo a >out/deep/a.txt; echo b >out/b.log";
  const dir = stackRepo(
    {
      services: {
        web: box(SERVE, { working_dir: "/app", tmpfs: ["/scratch"], networks: ["back"], init: true }),
        migrate: box("touch /ran", { environment: { ROLE: "migrator" }, networks: ["back", "default"] }),
        tests: { image: "testbox:1", entrypoint: ["false"], profiles: ["test"], configs: ["note"], user: "1234" },
        victim: box("httpd -p 8080; while [ ! -e /die ]; do sleep 0.1; done; exit 9"),
      },
      networks: { back: {} },
      configs: { note: { content: "copied in" } },
    },
    {
      actions: {
        streams: inService("web", "pwd; echo oops >&2; exit 5", { expect: { exitCode: 5, contains: "/app" } }),
        victim: inService("victim", "touch /die; sleep 60", { expect: { exitCode: 137 } }),
        hangs: inService("web", "(sleep 1001 &); setsid sleep 1002 & sh -c 'sleep 1003; :'", { timeout: 2 }),
        "no stray": inService("web", "! ps | grep 'sleep 100[0-9]'"),
        files: inService(
          "web",
          `${write}; echo c >/scratch/r/c.txt; echo d >node_modules/d.txt; ln -s /www/health e.txt`,
          {
            artifacts: ["**/*.txt", "out/b.log", "/scratch/r"],
          },
        ),
        exited: inService("migrate", "[ ! -e /ran ] && echo $ROLE $(wget -qO- web:8080/health) | tee /tmp/said", {
          expect: { contains: "migrator ok" },
          artifacts: "/tmp/said",
        }),
        dormant: inService("tests", "echo $(id -u) $(cat /note)", { expect: { contains: "1234 copied in" } }),
        elsewhere: { invoke: { service: "web", run: "true", cwd: "/nowhere" } },
      },
    },
  );
  const ran = await run(dir);
  const failed = ran.result.actions.filter(({ status }) => status !== "pass");
  expect(failed, ran.stderr).toMatchObject([
    { name: "hangs", reason: expect.stringMatching(/2 s/) },
    { name: "elsewhere", reason: expect.stringMatching(/^cannot run a command in service web: .*\/nowhere/) },
    { name: "service victim does not crash", reason: expect.stringMatching(/^service victim exited with code 9;/) },
  ]);
  const kept = (action) => ran.action(action).artifacts.map((file) => readFileSync(join(ran.folder, file), "utf8"));
  expect(kept("files").sort()).toEqual(["a\n", "b\n", "c\n"]);
  expect(kept("exited")).toEqual(["migrator ok\n"]);
  expect(warnings(ran)).toEqual([]);
  expect(await leftovers(ran.result.slot)).toEqual([]);
});
