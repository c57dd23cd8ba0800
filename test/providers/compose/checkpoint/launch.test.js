import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listCheckpoints } from "../../../../src/providers/compose/checkpoint/store.js";
import { testenv, testenvJson } from "../../../support/cli.js";
import { docker, leftovers } from "../../../support/docker.js";
import { commit, folder, unique, write } from "../../../support/repo.js";
import { box, SERVE, SLOW_CHECK, stackRepo, stoppedAt, warnings } from "../../../support/stack.js";
import { DONE, HEALTHY, launch, troubles, withStore } from "./stack.js";

const SEED = `set -e; echo seeding
  cat /proc/sys/kernel/random/uuid >>/data/id; mkdir /data/empty; chown 70:71 /data/empty; echo a >/anonymous/a
  echo up >/uploads/one; cd /app; mkdir -p built/deep; echo b >built/deep/b; echo altered >altered.txt; rm gone.txt
  sh ./migration.sh`;
const STATE =
  "cd /app; cat /data/id /data/boots /anonymous/a /uploads/one built/deep/b *.txt; stat -c %u:%g /data/empty";
const FILES = {
  "app/migration.sh": "true",
  "app/altered.txt": "old\n",
  "app/gone.txt": "gone\n",
  "app/kept.txt": "v1\n",
};

function seeded(checkpoint) {
  const volumes = ["data:/data", "/anonymous", "./app:/app", "./uploads:/uploads"];
  const services = {
    seed: box(SEED, { volumes }),
    web: box(`echo boot >>/data/boots; ${SERVE}`, {
      volumes_from: ["seed"],
      depends_on: { seed: DONE },
      healthcheck: SLOW_CHECK,
    }),
  };
  const actions = {
    state: {
      invoke: { service: "web", run: `(${STATE}) | tee /tmp/state; echo spoilt >/data/id` },
      artifacts: "/tmp/state",
    },
    "as it looks": {
      invoke: {
        run: "docker compose logs seed; docker compose ps -a seed; docker inspect {project}-seed-1 | grep Status",
      },
      expect: { matches: "seeding[^]*Exited \\(0\\)[^]*exited" },
    },
    "in the one-shot": { invoke: { service: "seed", run: "test -d /data/empty" } },
  };
  const dir = stackRepo(
    { services, volumes: { data: {} } },
    { actions, phases: { launch: launch(checkpoint) }, files: FILES },
  );
  commit(dir);
  return dir;
}

const stateOf = ({ folder, action }) => readFileSync(join(folder, action("state").artifacts[0]), "utf8");

test("a later run, in any clone, starts from what the one-shots made and from nothing that came after", async () => {
  const { store, run, plan, options } = withStore();
  const dir = seeded();
  const clone = folder();
  cpSync(dir, clone, { recursive: true });

  const first = await run(dir);
  expect(troubles(first)).toEqual([]);
  expect(first.result.checkpoint).toMatchObject({ status: "saved", reason: "there is no checkpoint yet" });
  expect(stateOf(first)).toMatch(/^[\da-f-]{36}\nboot\na\nup\nb\naltered\nv1\n70:71\n$/);
  expect(await plan(clone)).toEqual({ outcome: "hit", skips: ["seed"], notCovered: [] });

  const second = await run(clone);
  expect(troubles(second)).toEqual([]);
  expect(second.result.checkpoint).toMatchObject({ status: "restored", skipped: ["seed"] });
  expect(stateOf(second)).toBe(stateOf(first));
  expect(readFileSync(join(second.folder, "logs/seed.log"), "utf8")).toBe("seeding\n");
  expect(await leftovers(second.result.slot)).toEqual([]);

  write(clone, { "app/migration.sh": "exit 3" });
  const broken = await run(clone);
  expect(stoppedAt(broken)).toMatchObject({ status: "fail", error: "service seed exited with code 3" });
  expect(broken.stderr).toContain("starting without a checkpoint: ./app/migration.sh changed");

  const swept = await testenvJson(dir, ["sweep", "--checkpoints"], options());
  expect(swept.json.checkpoints).toMatchObject([{ key: first.result.checkpoint.key }]);
  expect(readdirSync(store).filter((name) => !name.startsWith("."))).toEqual([]);
});

test("with `key`, only those files count, and the others are today's; a damaged checkpoint and --fresh save anew", async () => {
  const { store, run, plan } = withStore();
  const dir = seeded({ key: ["app/*.sh"] });
  const first = await run(dir);
  const { key } = first.result.checkpoint;
  write(dir, { "app/kept.txt": "v2\n" });
  expect(stateOf(await run(dir))).toBe(stateOf(first).replace("v1", "v2"));

  const archive = readdirSync(join(store, key)).find((name) => name.endsWith(".tar"));
  truncateSync(join(store, key, archive), 512);
  const damaged = await run(dir);
  expect(damaged.result).toMatchObject({
    verdict: "pass",
    checkpoint: { status: "saved", reason: "the checkpoint is damaged" },
  });

  const fresh = await run(dir, ["--fresh"]);
  expect(fresh.result.checkpoint).toMatchObject({ status: "saved", key });
  expect(stateOf(fresh)).not.toBe(stateOf(damaged));

  write(dir, { "app/new.sh": "" });
  expect(await plan(dir)).toMatchObject({ outcome: "miss", reason: "./app/new.sh is new" });

  rmSync(join(dir, "app/new.sh"));
  rmSync(join(dir, "app/migration.sh"));
  write(dir, { "shared/migration": "true" });
  symlinkSync("../shared/migration", join(dir, "app/migration.sh"));
  symlinkSync(".", join(dir, "app/loop"));
  expect(await plan(dir)).toMatchObject({ outcome: "hit" });
  write(dir, { "shared/migration": "false" });
  expect(await plan(dir)).toMatchObject({ outcome: "miss", reason: "./app/migration.sh changed" });
});

test("on a kept stack a skipped one-shot has its log, and runs when its files change", async () => {
  const { run, options } = withStore();
  const services = {
    seed: box("echo seeding; cat /seed.txt >/data/seed", { volumes: ["data:/data", "./seed.txt:/seed.txt:ro"] }),
    web: box(SERVE, { volumes: ["data:/data"], depends_on: { seed: DONE }, healthcheck: SLOW_CHECK }),
  };
  const files = { "seed.txt": "one" };
  const dir = stackRepo({ services, volumes: { data: {} } }, { phases: { launch: launch() }, files });
  await run(dir);
  onTestFinished(() => testenv(dir, ["down"], options()));
  expect((await testenv(dir, ["up"], options())).stderr).toContain("restored a checkpoint, and skipped seed");
  expect((await testenv(dir, ["logs", "seed", "--tail", "1"], options())).stdout).toContain("seeding");
  write(dir, { "seed.txt": "two" });
  const tested = await testenv(dir, ["test"], options());
  expect(tested.exitCode, tested.stdout).toBe(0);
  expect((await testenv(dir, ["exec", "web", "cat", "/data/seed"], options())).stdout).toBe("two");
});

test("a kept stack keeps the old files that were restored or unpacked in its binds, and loses those that the user removed", async () => {
  const { run, options } = withStore();
  const volumes = ["./uploads:/uploads", "./app:/app"];
  const unpack = "echo old >/app/unpacked; touch -t 200001010000 /app/unpacked";
  const services = {
    seed: box("echo one >/uploads/one; echo two >/app/built", { volumes }),
    web: box(`${unpack}; ${SERVE}`, { volumes, depends_on: { seed: DONE }, healthcheck: SLOW_CHECK }),
  };
  const phases = { launch: launch({ key: ["compose.yaml"] }) };
  const dir = stackRepo({ services }, { phases, files: { "app/main.js": "" } });
  commit(dir);
  write(dir, { "app/untracked.js": "" });
  await run(dir);
  onTestFinished(() => testenv(dir, ["down"], options()));
  expect((await testenv(dir, ["up"], options())).stderr).toContain("restored a checkpoint");
  const files = async () =>
    (await testenv(dir, ["exec", "web", "sh", "-c", "echo /app/* /uploads/*"], options())).stdout;
  rmSync(join(dir, "app/untracked.js"));
  expect(await files()).toBe("/app/built /app/main.js /app/unpacked /uploads/one");
  await testenv(dir, ["exec", "web", "rm", "/uploads/one", "/app/built"], options());
  expect((await testenv(dir, ["reset"], options())).exitCode).toBe(0);
  write(dir, { "app/new.js": "" });
  expect(await files()).toBe("/app/built /app/main.js /app/new.js /app/unpacked /uploads/one");
});

test("a one-shot whose work a checkpoint would lose runs each time, and the others are skipped", async () => {
  const { run } = withStore();
  const services = {
    registry: box(
      "mkdir /www/cgi-bin; printf '#!/bin/sh\\ntouch /www/known; echo; echo' >/www/cgi-bin/add; chmod +x /www/cgi-bin/add; exec httpd -f -p 8080 -h /www",
      { healthcheck: SLOW_CHECK, volumes: ["/unused"] },
    ),
    migrate: box("echo schema >/data/schema", { volumes: ["data:/data"] }),
    register: box("wget -qO- registry:8080/cgi-bin/add", { depends_on: { registry: HEALTHY, migrate: DONE } }),
    address: box("echo $URL >/data/url", { volumes: ["data:/data"], environment: { URL: "${URL}" } }),
    web: box(SERVE, { volumes: ["data:/data"], ports: ["8080"], depends_on: { register: DONE, address: DONE } }),
  };
  const check = "wget -qO- registry:8080/known && grep schema /data/schema && grep -x {web_port} /data/url";
  const compose = { files: "compose.yaml", env: { URL: "{web_port}" } };
  const dir = stackRepo(
    { services, volumes: { data: {} } },
    { actions: { all: { invoke: { service: "web", run: check } } }, phases: { launch: launch(true, { compose }) } },
  );
  const runs = [await run(dir), await run(dir), await run(dir)];
  expect(runs.map(troubles)).toEqual([[], [], []]);
  const uses = runs.map(({ result }) => result.checkpoint);
  expect(uses, JSON.stringify(uses)).toMatchObject([{ status: "unused" }, { status: "saved" }, { status: "restored" }]);
  expect(warnings(runs[0]).join()).toContain("register talks to registry, which keeps no database in a volume");
  expect(runs[2].result.checkpoint).toMatchObject({
    skipped: ["migrate"],
    notCovered: [
      { service: "address", reason: "is given the run's own {web_port}" },
      { service: "register", reason: "talks to registry, which keeps no database in a volume" },
    ],
  });
});

test("a server that keeps all in a volume's files is saved, unless its start would spoil them", async () => {
  const { run } = withStore();
  const repo = (start) => {
    const services = {
      db: box(`${start}; exec httpd -f -p 8080 -h /data`, {
        volumes: ["data:/data", "./cgi:/data/cgi-bin:ro"],
        healthcheck: { ...SLOW_CHECK, test: "wget -qO- 127.0.0.1:8080/rows" },
      }),
      seed: box("wget -qO- db:8080/cgi-bin/add", { depends_on: { db: HEALTHY } }),
    };
    const actions = { rows: { invoke: { service: "db", run: 'test "$(cat /data/rows)" = row' } } };
    const phases = { launch: launch(), await_ready: { jobs: ["seed"] } };
    const files = { "cgi/add": "#!/bin/sh\necho row >>/data/rows; echo; echo" };
    const dir = stackRepo({ services, volumes: { data: {} } }, { actions, phases, files });
    chmodSync(join(dir, "cgi/add"), 0o755);
    return dir;
  };
  const sound = repo("touch /data/rows");
  const runs = [await run(sound), await run(sound), await run(repo(": >/data/rows"))];
  expect(runs.map(troubles)).toEqual([[], [], []]);
  expect(runs.map(({ result }) => result.checkpoint)).toMatchObject([
    { status: "saved" },
    { status: "restored", skipped: ["seed"] },
    { status: "unused", reason: expect.stringContaining("it changed its files as it started") },
  ]);
});

test("a one-shot that fails for want of a service that it does not name passes, as it does without a checkpoint", async () => {
  const volumes = ["data:/data", "./app:/app"];
  const calls = "for try in $(seq 12); do timeout 1 wget -qO- web:8080/health && exit; sleep 0.5; done; exit 1";
  const services = {
    seed: box("sh /app/seed.sh", { volumes }),
    web: box(SERVE, { volumes, healthcheck: SLOW_CHECK }),
  };
  const actions = { once: { invoke: { service: "web", run: 'test "$(cat /data/rows /app/rows | xargs)" = "a b"' } } };
  const phases = { launch: launch(), await_ready: { jobs: ["seed"] } };
  const files = { "app/seed.sh": `echo a >>/data/rows; echo b >>/app/rows; ${calls}` };
  const first = await withStore().run(stackRepo({ services, volumes: { data: {} } }, { actions, phases, files }));
  expect(troubles(first), first.stderr).toEqual([]);
  expect(first.result.checkpoint.reason).toContain("seed exited with code 1 while web waited for the checkpoint");
});

test("when a database does not survive its restart, the launch starts over on clean data, and the live volume stays", async () => {
  const { run } = withStore();
  const live = await docker("volume", "create", unique("live"));
  onTestFinished(() => docker("volume", "rm", live));
  const services = {
    db: box(`mkdir /db/once && touch /db/PG_VERSION && ${SERVE}`, {
      volumes: ["db:/db"],
      init: true,
      healthcheck: SLOW_CHECK,
    }),
    seed: box("echo row >>/app/rows; echo new >>/app/new", { volumes: ["./app:/app"], depends_on: { db: HEALTHY } }),
    web: box(SERVE, { volumes: ["./app:/app"], depends_on: { seed: DONE }, healthcheck: SLOW_CHECK }),
  };
  const actions = {
    once: {
      invoke: { service: "web", run: "echo $(cat /app/rows /app/new)." },
      expect: { contains: "first row new." },
    },
  };
  const dir = stackRepo(
    { services, volumes: { db: { name: live, external: true } } },
    { actions, phases: { launch: launch() }, files: { "app/rows": "first\n" } },
  );
  commit(dir);
  const first = await run(dir);
  expect(troubles(first)).toEqual([]);
  expect(await docker("volume", "ls", "-qf", `name=${live}`)).toBe(live);
  expect(first.result.checkpoint).toMatchObject({
    status: "unused",
    reason: expect.stringContaining("db did not stop and start again"),
  });
});

test("nothing is saved when a step has put data in, or when the stack does not get ready", async () => {
  const { store, run } = withStore();
  const services = {
    seed: box("echo row >>/data/rows", { volumes: ["data:/data"] }),
    web: box("exit 4", { depends_on: { seed: DONE } }),
  };
  const failing = stackRepo({ services, volumes: { data: {} } }, { phases: { launch: launch() } });
  expect((await run(failing)).result).toMatchObject({ verdict: "fail", checkpoint: { status: "unused" } });

  const phases = {
    setup: { steps: [{ run: "docker compose run --rm seed" }] },
    await_ready: { jobs: ["seed"] },
    launch: launch(),
  };
  const filled = await run(stackRepo({ services: { seed: services.seed }, volumes: { data: {} } }, { phases }));
  expect(filled.result).toMatchObject({
    verdict: "pass",
    checkpoint: { status: "unused", reason: expect.stringContaining("a step") },
  });
  expect(listCheckpoints(store)).toEqual([]);
});
