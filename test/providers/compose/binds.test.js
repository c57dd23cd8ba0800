import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { run, testenv } from "../../support/cli.js";
import { docker, startLive } from "../../support/docker.js";
import { commit, folder, manifest, unique, write } from "../../support/repo.js";
import { box, stackRepo, stoppedAt } from "../../support/stack.js";
import { remains } from "../../support/traces.js";

const LISTING = "cd /app && find . -name .git -prune -o -name .testenv -prune -o -print | sort | xargs";

test("a run sees the same files whether the live stack is running or down: code and settings, and no data", async () => {
  const name = unique("live");
  const image = `${name}:1`;
  await execa("docker", ["build", "-t", image, "-"], { input: "FROM testbox:1\nVOLUME /var/lib/queue" });
  onTestFinished(() => docker("rmi", image));
  const services = {
    web: box("exec sleep 600", { volumes: [".:/app", "/app/node_modules", "./app.conf:/app.conf"] }),
    queue: box("exec sleep 600", { image, volumes: ["./state/queue:/var/lib/queue", "./state/pg:/pg"] }),
  };
  const dir = folder();
  commit(dir, {
    "compose.yaml": { name, services },
    ".gitignore": "app.conf\ndb.bin\ndist\nnode_modules\nstate\n",
    "storage/views/.gitignore": "*\n!.gitignore\n",
  });
  const real = ["state/queue/messages", "state/pg/PG_VERSION", "storage/views/upload.png"];
  write(dir, {
    ...Object.fromEntries(real.map((path) => [path, "customer"])),
    "db.bin": "SQLite format 3\0customer",
    "app.conf": "port=80",
    "dist/logo.png": "built",
    "node_modules/a/index.js": "",
  });

  const init = await testenv(dir, ["init", "--no-workflow"]);
  expect(init.stdout).toContain("runs will start without what is in ./storage\nNext: testenv run");
  const { launch } = parse(readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8")).phases;
  expect(launch.compose.binds).toEqual({ "./storage": "empty" });

  const listing =
    ". ./.gitignore ./app.conf ./compose.yaml ./dist ./dist/logo.png ./node_modules " +
    "./state ./state/pg ./state/queue ./storage ./storage/views";
  const actions = [
    { name: "lists", invoke: { service: "web", run: `test "$(${LISTING})" = "${listing}" || { ${LISTING}; false; }` } },
    { name: "reads", invoke: { service: "web", run: "grep port /app.conf" } },
    { name: "writes", invoke: { service: "queue", run: "echo test | tee /pg/PG_VERSION /var/lib/queue/messages" } },
  ];
  write(dir, manifest({ phases: { launch, test: { actions } } }));
  const compose = await startLive(dir);
  const beside = await run(dir);
  expect(beside.exitCode, beside.all).toBe(0);

  await compose("down", "-v", "-t", "0");
  write(dir, manifest({ live: { markers: ["customer"] }, phases: { launch, test: { actions } } }));
  const alone = await run(dir);
  expect(
    alone.result.actions.map(({ status }) => status),
    alone.all,
  ).toEqual(["pass", "pass", "pass"]);
  expect(alone.check("liveDataTestArtifactsZero").detail).toContain('holds "customer" in messages');
  expect(real.map((path) => readFileSync(join(dir, path), "utf8"))).toEqual(real.map(() => "customer"));
});

test("a missing source that Compose would not create fails the launch, unless a step has made it", async () => {
  const strict = (source) => ({ type: "bind", source, target: source.slice(1), bind: { create_host_path: false } });
  const web = box("exec sleep 600", { volumes: ["./lenient:/lenient", strict("./made"), strict("./certs")] });
  const dir = stackRepo({ services: { web } }, { phases: { setup: { steps: [{ run: "mkdir made" }] } } });
  const refused = await run(dir);
  expect(stoppedAt(refused), refused.all).toMatchObject({ phase: "launch", status: "fail" });
  expect(refused.all).toContain('service "web" binds ./certs, which does not exist');
});

test("a script's compose file may mount the folder around a bind that is copied already", async () => {
  const web = box("exec sleep 600", { volumes: ["./src:/src"] });
  const script = "docker compose -f compose.yaml -f more.yaml run --rm whole grep -c code /app/src/a.js /app/b.js";
  const more = { services: { whole: box("true", { volumes: [".:/app"] }) } };
  const files = { "more.yaml": more, "src/a.js": "code", "b.js": "code" };
  const { exitCode, all } = await run(
    stackRepo({ services: { web } }, { files, actions: { whole: { invoke: { run: script } } } }),
  );
  expect(exitCode, all).toBe(0);
});

test("a long copy counts its files, and Ctrl-C ends it", async () => {
  const dir = stackRepo(
    { services: { web: box("exec sleep 600", { volumes: ["./src:/src"] }) } },
    { files: { "src/a.js": "" } },
  );
  const slow = folder({ cp: '#!/bin/sh\nPATH=${PATH#*:}; cp "$@"; exec sleep 600' });
  const [slot, events] = [unique("s"), join(slow, "events")];
  const running = testenv(dir, ["run", "--slot", slot, "--events", events], {
    env: { PATH: `${slow}:${process.env.PATH}` },
  });
  await expect
    .poll(() => existsSync(events) && readFileSync(events, "utf8"))
    .toContain("copying ./src: 2 files so far");
  running.kill("SIGINT");
  expect((await running).exitCode).toBe(130);
  await expect.poll(() => remains(slot)).toEqual([]);
});
