import { existsSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { groupsOf } from "../../src/actions/queue.js";
import { SLOT_LABEL } from "../../src/isolation/labels.js";
import { validateManifest } from "../../src/manifest/validate.js";
import { run, testenv, testenvJson } from "../support/cli.js";
import { docker, leftovers } from "../support/docker.js";
import { commit, folder, root, write } from "../support/repo.js";
import { box, SERVE, SLOW_CHECK, stackRepo } from "../support/stack.js";

const shop = parse(readFileSync(join(root, "fixtures/shop/compose.yaml"), "utf8"));
const inService = (service, script) => ({ invoke: { service, run: script } });
const resets = ({ result }) =>
  result.events.filter(({ message }) => /^reset in/.test(message)).map(({ message }) => message);
const outcomes = ({ result }) => result.actions.map(({ name, status, reason }) => `${name}: ${reason ?? status}`);

async function upFor(dir) {
  const up = await testenvJson(dir, ["up"]);
  onTestFinished(() => testenv(dir, ["down"]));
  expect(up.exitCode, up.stderr).toBe(0);
  const sh = async (service, script) => (await testenv(dir, ["exec", service, "sh", "-c", script])).all;
  const reset = async () => {
    const { json, all } = await testenvJson(dir, ["reset"]);
    expect(json.restarted, all).toBeDefined();
    return Object.fromEntries(json.restarted.map(({ service, why }) => [service, why]));
  };
  return { ...up.json, sh, reset };
}

test("each action finds the seeded PostgreSQL and Redis, through an API that exits with its database", async () => {
  const { db, cache, migrate, api, web } = shop.services;
  const seed = `psql -h db -U postgres -c "create table notes (id serial, title text); insert into notes (title) values ('seed')" && redis-cli -h cache set seeded 1`;
  const services = {
    db: { ...db, container_name: undefined },
    cache,
    migrate: {
      ...migrate,
      command: ["sh", "-c", seed],
      depends_on: { ...migrate.depends_on, cache: { condition: "service_healthy" } },
    },
    api: { ...api, environment: { ...api.environment, PGHOST: "db" }, ports: undefined },
    web: { ...web, ports: ["80"] },
  };
  const sequence = [
    {
      name: "read",
      invoke: { http: "web/search" },
      expect: { json: [{ title: "seed" }, { id: "{{user.note_id}}" }], count: 2 },
    },
    { name: "write", invoke: { http: "POST web/notes", body: { title: "x" } }, expect: { json: { note_id: 3 } } },
    { name: "cache", ...inService("cache", "redis-cli incr seeded"), expect: { equals: 2 } },
  ];
  const before = [{ name: "user", invoke: { http: "POST web/notes", body: { title: "before" } } }];
  const actions = ["a", "b", "c"].map((name) => ({ name, invoke: { sequence } }));
  const files = Object.fromEntries(
    ["server.cjs", "nginx.conf"].map((it) => [it, readFileSync(join(root, "fixtures/shop", it))]),
  );
  // As written, it exits only if its connection is idle at that moment.
  files["server.cjs"] += `db.options.idleTimeoutMillis = 0;
    db.on("connect", ({ connection }) => connection.stream.on("close", () => process.exit(1)));`;
  const done = await run(
    stackRepo({ services, volumes: { pgdata: {} } }, { files, phases: { test: { reset: "each", before, actions } } }),
  );

  expect(outcomes(done), done.stderr).toEqual(["a: pass", "b: pass", "c: pass"]);
  expect(done.exitCode).toBe(0);
  expect(resets(done)).toEqual(Array(2).fill(expect.stringMatching(/api \(it (exited|did not connect again)\)/)));
  expect(await leftovers(done.result.slot)).toEqual([]);
});

test("reset puts back volumes, binds, layers and a tmpfs, and leaves shared data and today's code", async () => {
  const other = await docker("create", "-v", "/shared", "testbox:1", "cat", "/shared/a");
  onTestFinished(() => docker("rm", "-fv", other));
  const start =
    "mkdir -p /data/sub /own /app/made; for f in /data/a /data/sub/b /anon/a /own/a /app/made/a; do [ -e $f ] || echo $RANDOM$$ >$f; done";
  const dir = stackRepo(
    {
      services: {
        store: box(`${start}; ${SERVE}`, { volumes: ["data:/data", "/anon", "./app:/app"], ports: ["8080"] }),
        memory: box("exec nc -ll -p 9 -e sh -c 'cat >>/mem/a'", { tmpfs: ["/mem"] }),
        fill: box("until echo seed | nc memory 9; do sleep 0.1; done; echo once >>/data/log", {
          volumes: ["data:/data"],
          depends_on: ["memory"],
        }),
        sharer: box(SERVE, { volumes_from: [`container:${other}`] }),
      },
      volumes: { data: {} },
    },
    {
      files: {
        "app/main.js": "1",
        "app/lib/b.js": "b",
        "app/large/c.js": "c",
        "app/large/d.js": "d",
        "app/large/big.bin": "",
      },
      phases: { launch: { compose: { share: ["sharer:volumes_from"] } }, await_ready: { jobs: ["fill"] } },
    },
  );
  commit(dir);
  // Large enough to be overlaid, where the engine can.
  truncateSync(join(dir, "app/large/big.bin"), 250e6);
  const stack = await upFor(dir);
  const state = async () => [
    await stack.sh(
      "store",
      "cd /; find data anon own app ! -name big.bin | sort | while read f; do echo $f $(cat $f 2>/dev/null); done",
    ),
    await stack.sh("memory", "cat /mem/a"),
  ];
  const ready = await state();
  const dirty =
    "cd /; for d in data anon own app app/made app/large; do echo x >>$d/a; mkdir $d/new; touch $d/new/f; done; rm -r data/sub app/lib app/large/c.js; echo x | tee -a app/main.js app/large/d.js | nc memory 9";
  for (const round of [1, 2]) {
    await stack.sh("store", dirty);
    await stack.sh("sharer", `echo ${round} >>/shared/a; touch /upload`);
    expect(await state()).not.toEqual(ready);
    expect(await stack.reset()).toEqual({ memory: "", store: expect.any(String), sharer: "it wrote /upload" });
    expect(await state()).toEqual(ready);
  }
  expect(await (await fetch(`http://127.0.0.1:${stack.ports.store}/health`)).text()).toContain("ok");

  write(dir, { "app/main.js": "2" });
  expect((await testenv(dir, ["test"])).exitCode).toBe(0);
  await stack.sh("store", dirty);
  await stack.reset();
  expect(await stack.sh("store", "cat /app/main.js")).toBe("2");
  const down = await testenv(dir, ["down"]);
  expect(down.exitCode, down.all).toBe(0);
  expect(await leftovers(stack.slot)).toEqual([]);
  expect(await docker("start", "-a", other)).toBe("1\n2");
});

test.each(["testbox:1", "realbox:1"])(
  "a large volume that the tar of %s saved is put back, whole and in part",
  async (image) => {
    const deep = `/data/${"long-name/".repeat(30)}`;
    const fill = `mkdir -p ${deep}; echo a >${deep}a; echo b >${deep}b; ln -s ${deep}a /data/link; chown 70:71 ${deep}a`;
    const start = `[ -e /data/large ] || { ${fill}; head -c 25000000 /dev/urandom >/data/large; }`;
    const store = box(`${start}; touch /tmp/up; exec sleep 1000`, {
      image,
      volumes: ["data:/data"],
      healthcheck: { test: "test -e /tmp/up", interval: "1h" },
    });
    const began = Date.now() / 1000;
    const stack = await upFor(stackRepo({ services: { store }, volumes: { data: {} } }));
    const filters = ["-f", `label=${SLOT_LABEL}=${stack.slot}`, "-f", "event=attach"];
    expect(await docker("events", `--since=${began}`, `--until=${Date.now() / 1000}`, ...filters)).toContain(
      "role=helper",
    );
    const state = () =>
      stack.sh("store", "find /data -exec stat -c '%N %u:%g %a' {} + -type f -exec md5sum {} + | sort");
    const ready = await state();
    expect(ready).toMatch(/\/a'? 70:71 644/);
    for (const _round of [1, 2]) {
      await stack.sh("store", `echo x >>${deep}a; rm ${deep}b /data/link; touch ${deep}c`);
      expect(await state()).not.toBe(ready);
      await stack.reset();
      expect(await state()).toBe(ready);
    }
  },
);

test("a store comes back with the sidecar that listens in its network, before their client starts", async () => {
  const services = {
    store: box(`echo 1 >/d/a; sleep 1; ${SERVE}`, { volumes: ["/d"], ports: ["8080"] }),
    client: box("echo $(wget -qO- store:8080/health) >/d/seen; exec sleep 1000", {
      volumes: ["/d"],
      depends_on: { sidecar: { condition: "service_healthy" }, store: { condition: "service_started" } },
      healthcheck: { test: "test -s /d/seen", interval: "1h" },
    }),
    sidecar: box("exec httpd -f -p 9187 -h /www", {
      network_mode: "service:store",
      healthcheck: { ...SLOW_CHECK, interval: "200ms", retries: 999 },
    }),
  };
  const stack = await upFor(stackRepo({ services }, { phases: { await_ready: { timeout: 60 } } }));
  for (const service of ["store", "client"]) await stack.sh(service, "touch /d/new");
  expect(Object.keys(await stack.reset()).sort()).toEqual(["client", "sidecar", "store"]);
  expect(await stack.sh("client", "until [ -s /d/seen ]; do sleep 0.1; done; ls /d; cat /d/seen")).toMatch(
    /^seen\n.*ok/,
  );
});

test("a client is restarted only if it holds a dead connection or wrote data, and a crash outlasts a reset", async () => {
  // Connects when it is first asked, and notices a dead connection only in using it.
  const client = (mends) => `
    const connect = () => require("net").connect({ port: 9, host: "store", allowHalfOpen: true }).resume().on("error", () => {});
    let held = connect();
    require("http").createServer((request, response) => {
      if (request.url === "/crash") process.exit(7);
      if (${mends} && held.readableEnded) held.destroy(), (held = connect());
      response.writeHead(request.url === "/query" && held.readableEnded ? 500 : 200).end();
    }).listen(80);`;
  const service = (mends) => ({
    image: "realbox:1",
    command: ["node", "-e", `require("fs").appendFileSync("/events/all.log", ""); ${client(mends)}`],
    depends_on: { store: { condition: "service_healthy" } },
    healthcheck: { test: "curl -sf localhost/health", interval: "1h" },
    ports: ["80"],
    volumes: ["/events"],
  });
  const store = box("echo 1 >/d/a; exec nc -ll -p 9 -e cat", {
    volumes: ["/d"],
    healthcheck: { test: "nc 127.0.0.1 9 </dev/null", interval: "1h" },
  });
  const actions = { query: { reset: true, invoke: { http: "stuck/query" } } };
  const dir = stackRepo({ services: { store, mends: service(true), stuck: service(false) } }, { actions });
  const stack = await upFor(dir);
  const touchStore = () => stack.sh("store", "nc 127.0.0.1 9 </dev/null");
  expect(await stack.reset()).toEqual({});
  await touchStore();
  expect(await stack.reset()).toEqual({ store: "", stuck: "it did not connect again" });
  await stack.sh("mends", "echo x >/srv/upload; echo x >/srv/app.log");
  expect(await stack.reset()).toEqual({ mends: "it wrote /srv/upload" });
  await stack.sh("mends", "echo x >>/events/all.log");
  expect(await stack.reset()).toEqual({ mends: "mends:/events had changed" });
  expect(await stack.sh("mends", "ls /srv; cat /events/all.log")).toBe("");

  await fetch(`http://127.0.0.1:${stack.ports.mends}/crash`).catch(() => {});
  await expect.poll(() => docker("ps", "-q", "--filter", `name=${stack.project}-mends`)).toBe("");
  await touchStore();
  const tested = await testenvJson(dir, ["test"]);
  expect(outcomes({ result: tested.json })).toEqual([
    "query: pass",
    expect.stringContaining("service mends exited with code 7"),
  ]);
  expect((await testenv(dir, ["down"])).exitCode).toBe(0);
});

test("saving the data leaves no service unhealthy, whether it is idle or keeps writing", async () => {
  const writer = (name, script, interval) =>
    box(script, { volumes: [`${name}:/data`], healthcheck: { test: "true", interval } });
  const healthOf = async (services) => {
    const dir = stackRepo({ services, volumes: { idle: {}, busy: {} } });
    const up = await testenvJson(dir, ["up"]);
    onTestFinished(() => testenv(dir, ["down"]));
    const id = await docker("ps", "-q", "-f", `label=dev.testenv.slot=${up.json.slot}`);
    return docker("inspect", "-f", "{{.State.Health.Status}}", id);
  };
  const found = await Promise.all([
    healthOf({ idle: writer("idle", `echo >/data/row; ${SERVE}`, "1h") }),
    healthOf({ busy: writer("busy", "while usleep 5000; do echo >>/data/rows; done", "2s") }),
  ]);
  expect(found).toEqual(["starting", "healthy"]);
});

test("a reset that fails is an error for the actions that needed it", async () => {
  const dir = stackRepo(
    {
      services: {
        web: box(`[ -e /marker/broken ] && echo no more && exit 5; ${SERVE}`, {
          volumes: ["./marker:/marker:ro"],
          ports: ["8080"],
        }),
      },
    },
    {
      files: { "marker/keep": "" },
      actions: {
        breaks: { invoke: { run: "touch marker/broken; curl -sf localhost:{web_port}/health" } },
        next: { reset: true, invoke: { run: "true" } },
        follower: { invoke: { run: "true" } },
      },
    },
  );
  const done = await run(dir);
  expect(done.exitCode).toBe(3);
  const failed = {
    status: "error",
    reason: expect.stringMatching(/could not be reset: service web exited with code 5.*no more/s),
  };
  expect(done.result.actions.slice(0, 3)).toMatchObject([{ status: "pass" }, failed, failed]);
});

test("a rerun that misses a case is followed by the whole command on reset data, and launch.reset has the last word", async () => {
  const report = `echo '<testsuite><testcase name="'$name'"/></testsuite>' >/report.xml`;
  const suite = { ...inService("web", `mkdir /once && name=wanted && ${report}`), reset: true, junit: "/report.xml" };
  const dir = stackRepo(
    {
      services: {
        web: box(SERVE, { ports: ["8080"] }),
        kept: box(SERVE, { ports: ["8080"] }),
        cache: box("exec sleep 9999"),
      },
    },
    {
      actions: { suite: { ...suite, rerun: `: {tests}; mkdir /once && name=other && ${report}` } },
      phases: {
        launch: { compose: true, reset: { keep: ["kept"], restart: ["cache"] } },
        await_ready: { poll: [{ probe: "kept/health" }] },
      },
    },
  );
  const done = await run(dir, ["--only", "suite > wanted"]);
  expect(outcomes(done), done.stderr).toEqual(["suite: pass"]);
  expect(resets(done)).toEqual([
    expect.stringMatching(/restarted cache \(launch.reset.restart names it\), web \(it wrote \S+\)$/),
  ]);
});

test("with concurrency each worker has a stack of its own, and the run one result", async () => {
  const meeting = folder();
  // Each of the first two waits for the other, and all find their own stack at the compose file's port.
  const script = `touch ${meeting}/{slot}; until [ $(ls ${meeting} | wc -l) = 2 ]; do sleep 0.1; done; curl -sf localhost:18461/mine`;
  const sequence = [
    { name: "mark", ...inService("web", "[ ! -e /www/mine ] && echo {slot} >/www/mine") },
    { name: "see", invoke: { run: script }, expect: { contains: "{slot}" } },
  ];
  const actions = ["a", "b", "c"].map((name) => ({ name, invoke: { sequence }, evidence: {} }));
  const dir = stackRepo(
    { services: { web: box("exec httpd -f -v -p 8080 -h /www", { ports: ["18461:8080"] }) } },
    { phases: { test: { reset: "each", concurrency: 2, actions } } },
  );
  const done = await run(dir);
  expect(outcomes(done), done.stderr).toEqual(["a: pass", "b: pass", "c: pass"]);
  expect(done.exitCode).toBe(0);
  expect(resets(done)).toHaveLength(1);
  for (const { evidenceRef } of done.result.actions) expect(existsSync(join(done.folder, evidenceRef))).toBe(true);
  const slots = readdirSync(meeting);
  expect(readdirSync(join(done.folder, "logs")).sort()).toEqual(
    [slots.find((it) => it !== done.result.slot), "web.log"].sort(),
  );
  expect(readdirSync(join(dir, ".testenv/runs"))).toEqual([done.result.slot]);
  for (const slot of slots) expect(await leftovers(slot)).toEqual([]);
});

test("an action finds the data of its own group, whichever others are selected", () => {
  const actions = [{ name: "a" }, { name: "b", reset: true }, { name: "c" }, { name: "d", reset: true }, { name: "e" }];
  const groups = (names) =>
    groupsOf(
      { phases: { test: { actions } } },
      actions.filter(({ name }) => names.includes(name)),
    ).map((group) => `${group.resets ? "reset " : ""}${group.actions.map(({ name }) => name).join("")}`);
  expect(groups("abcde")).toEqual(["a", "reset bc", "reset de"]);
  expect(groups("ace")).toEqual(["a", "reset c", "reset e"]);
  expect(groups("a")).toEqual(["a"]);
});

test.each([
  [
    { launch: { provisioner: "./up" } },
    "phases.test.actions.0.reset",
    "the provisioner provider cannot reset its services; launch them with launch.compose",
  ],
  [{}, "phases.test.actions.0.reset", "launches nothing"],
  [{ launch: { compose: true, reset: false } }, "phases.test.actions.0.reset", "launch.reset is false"],
  [
    { launch: { compose: true, reset: { keep: ["a"], restart: ["a"] } } },
    "phases.launch.reset.keep.0",
    "under restart too",
  ],
  [{ launch: { compose: true }, connection: { emit: "c.json" } }, "phases.connection.emit", "must hold {slot}"],
])("validate refuses a reset with %j", (phases, path, message) => {
  const test = { concurrency: 2, actions: [{ name: "a", reset: true, invoke: { run: "true" } }] };
  const { errors } = validateManifest({ apiVersion: "testenv/v1", repo: "r", phases: { ...phases, test } });
  expect(errors).toMatchObject([{ path, message: expect.stringContaining(message) }]);
});
