import { expect, test } from "vitest";
import { box, stackRepo, warnings } from "../../../support/stack.js";
import { DONE, HEALTHY, launch, troubles, withStore } from "./stack.js";

const real = (script, more) => box(script, { image: "realbox:1", ...more });
const check = (test) => ({ test, interval: "1h" });
const inService = (service, run, contains) => ({ invoke: { service, run }, expect: { contains } });

const POSTGRES = `export PATH=$PATH:/usr/lib/postgresql/15/bin PGDATA=/tmp/data
  [ -d $PGDATA ] || { initdb -N -A trust >/dev/null && echo 'host all all all trust' >>$PGDATA/pg_hba.conf; }
  exec postgres -k /tmp -c listen_addresses='*'`;
const MARIADB = `set -- --no-defaults --datadir=/data --innodb-log-file-size=4M --innodb-buffer-pool-size=16M
  [ -d /data/mysql ] || mariadb-install-db "$@" --force --skip-test-db >/dev/null
  exec mariadbd "$@" --user=root --socket=/tmp/sock --skip-grant-tables`;
const PSQL = "/usr/lib/postgresql/15/bin/psql -h pg -U postgres -At";
const redis = (flags, more) =>
  real(`cd /tmp; exec redis-server --protected-mode no ${flags}`, { healthcheck: check("redis-cli ping"), ...more });

test("PostgreSQL, MariaDB and Redis come back with all that the one-shots gave them", async () => {
  const { run } = withStore();
  const services = {
    pg: real(POSTGRES, {
      user: "postgres",
      volumes: ["pg:/tmp"],
      healthcheck: check("/usr/lib/postgresql/15/bin/pg_isready -h 127.0.0.1"),
    }),
    maria: box(MARIADB, {
      image: "mariabox:1",
      volumes: ["maria:/data"],
      healthcheck: check("mariadb -h 127.0.0.1 -e 'select 1'"),
    }),
    bare: redis("--save '' --requirepass open-sesame"),
    logged: redis("--appendonly yes", { volumes: ["redis:/tmp"] }),
    seed: real(
      `${PSQL} -c "create table a as select generate_series(1, 1000); create unlogged table b as select 'unlogged'" &&
      redis-cli -h bare -a open-sesame incrby n 41 && redis-cli -h logged incrby n 42`,
      { depends_on: { pg: HEALTHY, bare: HEALTHY, logged: HEALTHY } },
    ),
    tables: box(
      `mariadb -h maria -e "create database d; use d; create table a select 7 n; create table b engine=myisam select 8 n"`,
      { image: "mariabox:1", depends_on: { maria: HEALTHY } },
    ),
  };
  const actions = {
    pg: inService("pg", `${PSQL} -c "insert into a values (0); select count(*) from a; table b"`, "1001\nunlogged"),
    maria: inService(
      "maria",
      `mariadb -h 127.0.0.1 -N d -e "update a set n = n + 1; select a.n * b.n from a, b"`,
      "64",
    ),
    redis: inService("bare", "echo $(redis-cli -a open-sesame incr n) $(redis-cli -h logged incr n)", "42 43"),
  };
  const phases = { launch: launch(), await_ready: { jobs: ["seed", "tables"] } };
  const dir = stackRepo({ services, volumes: { pg: {}, maria: {}, redis: {} } }, { actions, phases });
  const [saved, restored] = [await run(dir), await run(dir)];
  expect([saved, restored].map(troubles)).toEqual([[], []]);
  expect(warnings(saved)).toEqual([]);
  expect(restored.result.checkpoint).toMatchObject({ status: "restored", skipped: ["seed", "tables"] });
});

const OFTEN = { interval: "500ms", retries: 999 };
/** It asks once, as it starts. */
const asking = (question, depends_on) =>
  real(`${question} >/tmp/seen 2>&1; touch /tmp/up; exec sleep 1000`, {
    depends_on,
    healthcheck: { ...OFTEN, test: "test -e /tmp/up" },
  });

test.each([
  ["the engine called it healthy before", { test: "/usr/lib/postgresql/15/bin/pg_isready -h 127.0.0.1" }, ""],
  ["its health check passes before it listens", { test: "test -s /tmp/data/PG_VERSION" }, ""],
  ["it has no health check and opens another port first", undefined, `node -e "http.createServer().listen(9187)" &`],
])("an application waits for a database that starts on saved data, though %s", async (_, check, beside) => {
  const { run } = withStore();
  const seed = `until ${PSQL} -c "create table a as select 'seeded'"; do sleep 0.2; done; sleep 3`;
  const services = {
    pg: real(`${beside}[ -d /tmp/data ] && sleep 4; ${POSTGRES}`, {
      user: "postgres",
      volumes: ["pg:/tmp"],
      healthcheck: check && { ...OFTEN, ...check },
    }),
    seed: real(seed, { depends_on: ["pg"] }),
    app: asking(`${PSQL} -c "table a"`, { seed: DONE }),
  };
  const actions = { seen: inService("app", "cat /tmp/seen", "seeded") };
  const dir = stackRepo({ services, volumes: { pg: {} } }, { actions, phases: { launch: launch() } });
  const runs = [await run(dir), await run(dir)];
  expect(runs.map((it) => [troubles(it), it.result.checkpoint.status])).toEqual([
    [[], "saved"],
    [[], "restored"],
  ]);
});

/** A database by its marker, that runs this JavaScript. */
const nodeDatabase = (volume, script) => ({
  image: "realbox:1",
  command: [
    "node",
    "-e",
    `process.chdir("/db"); const isFirst = !fs.existsSync("PG_VERSION"); fs.writeFileSync("PG_VERSION", ""); ${script}`,
  ],
  volumes: [`${volume}:/db`],
  healthcheck: check("curl -s 127.0.0.1:7000"),
});
const LISTEN = "http.createServer((_, reply) => reply.end()).listen(7000)";

test("what the last database to end writes as it stops is in the checkpoint", async () => {
  const { run } = withStore();
  const ending = (ms) =>
    `${LISTEN}; process.on("SIGTERM", () => setTimeout(() => process.exit(fs.writeFileSync("last", "flushed")), ${ms}))`;
  const services = {
    quick: nodeDatabase("one", ending(0)),
    slow: nodeDatabase("two", ending(1500)),
    seed: box("true", { depends_on: { quick: HEALTHY, slow: HEALTHY } }),
  };
  const actions = {
    quick: inService("quick", "cat /db/last", "flushed"),
    slow: inService("slow", "cat /db/last", "flushed"),
  };
  const phases = { launch: launch(), await_ready: { jobs: ["seed"] } };
  const dir = stackRepo({ services, volumes: { one: {}, two: {} } }, { actions, phases });
  const runs = [await run(dir), await run(dir)];
  expect(runs.map((it) => [troubles(it), it.result.checkpoint.status])).toEqual([
    [[], "saved"],
    [[], "restored"],
  ]);
});

test.each([
  [2, "saved", "there is no checkpoint yet"],
  [1000, "unused", "none was saved, since seed left db at work on a request"],
])(
  "a database is not stopped while it works for %i s on a request that a one-shot left",
  async (seconds, status, reason) => {
    const work = `if (request.url === "/") return reply.end();
    setTimeout(() => reply.end(fs.writeFileSync("rows", "seeded")), ${seconds * 1000})`;
    const serve = `const server = http.createServer((request, reply) => { ${work} }).listen(7000);
    server.httpAllowHalfOpen = true; process.on("SIGTERM", () => process.exit(0))`;
    const services = {
      db: nodeDatabase("one", serve),
      seed: real("curl -m 0.5 db:7000/seed; true", { depends_on: { db: HEALTHY } }),
    };
    const actions = status === "saved" ? { rows: inService("db", "cat /db/rows", "seeded") } : undefined;
    const phases = { launch: launch(), await_ready: { jobs: ["seed"] } };
    const first = await withStore().run(stackRepo({ services, volumes: { one: {} } }, { actions, phases }));
    expect(troubles(first)).toEqual([]);
    expect(first.result.checkpoint).toMatchObject({ status, reason });
  },
);

test("when the first of two databases never listens as it did, the launch starts over without a checkpoint", async () => {
  const services = {
    first: nodeDatabase(
      "one",
      `if (isFirst) net.createServer().listen(7001); ${LISTEN}; process.on("SIGTERM", () => process.exit(0))`,
    ),
    second: {
      ...nodeDatabase("two", `${LISTEN}; process.on("SIGTERM", () => process.exit(0))`),
      depends_on: { first: HEALTHY },
    },
    seed: box("true", { depends_on: { second: HEALTHY } }),
  };
  const phases = { launch: launch(), await_ready: { jobs: ["seed"], timeout: 20 } };
  const first = await withStore().run(stackRepo({ services, volumes: { one: {}, two: {} } }, { phases }));
  expect(troubles(first)).toEqual([]);
  expect(first.result.checkpoint).toMatchObject({
    status: "unused",
    reason: expect.stringMatching(/first did not stop and start again.*no longer listens on 7001/),
  });
});

const SLOW_LOAD = "--key-load-delay 10000 --loading-process-events-interval-bytes 1024";

test.each([
  ["plain", { cache: redis(SLOW_LOAD) }],
  ["under a shell", { cache: real(`cd /tmp; redis-server --protected-mode no ${SLOW_LOAD} & wait`) }],
  [
    "with a password in its file",
    { cache: real(`cd /tmp; exec redis-server /etc/cache.conf ${SLOW_LOAD}`) },
    "-a 'open sesame'",
  ],
  [
    "beside a sidecar with a lower port",
    { cache: redis(SLOW_LOAD), proxy: box("exec httpd -f -p 80 -h /www", { network_mode: "service:cache" }) },
  ],
])(
  "a Redis has loaded its data before it is used, after a restore and after a reset: %s",
  async (_, given, login = "") => {
    const { run } = withStore();
    const cli = `redis-cli -h cache ${login}`;
    const fill = `for n = 1, 200 do redis.call('set', 'k' .. n, 'value number ' .. n) end`;
    const volumes = ["redis:/tmp", "./cache.conf:/etc/cache.conf:ro"];
    const services = {
      ...given,
      cache: { ...given.cache, volumes, healthcheck: { ...OFTEN, test: "redis-cli ping" } },
      seed: real(`${cli} eval "${fill}" 0`, { depends_on: { cache: HEALTHY } }),
      app: asking(`${cli} get k7`, { seed: DONE, cache: HEALTHY }),
    };
    const actions = {
      seen: inService("app", `${cli} del k8; cat /tmp/seen`, "value number 7"),
      again: { ...inService("cache", `${cli} get k8`, "value number 8"), reset: true },
    };
    const files = { "cache.conf": '# requirepass old\r\nrequirepass "open sesame"\r\n' };
    const dir = stackRepo({ services, volumes: { redis: {} } }, { actions, files, phases: { launch: launch() } });
    const [saved, restored] = [await run(dir), await run(dir)];
    expect([troubles(saved), troubles(restored), restored.result.checkpoint]).toMatchObject([
      [],
      [],
      { skipped: ["seed"] },
    ]);
  },
);

test("a database in a bind that git only keeps empty is saved, unless `key` leaves the bind out", async () => {
  const { run } = withStore();
  const db = nodeDatabase("./db", `${LISTEN}; process.on("SIGTERM", () => process.exit(0))`);
  const services = { db, seed: real("curl -s db:7000", { depends_on: { db: HEALTHY } }) };
  const repoWith = (checkpoint) =>
    stackRepo(
      { services },
      {
        actions: { kept: inService("db", "ls -a /db", ".gitkeep") },
        phases: { launch: launch(checkpoint), await_ready: { jobs: ["seed"] } },
        files: { "db/.gitkeep": "" },
      },
    );
  const [keyed, dir] = [repoWith({ key: ["compose.yaml"] }), repoWith(true)];
  const runs = [await run(keyed), await run(dir), await run(dir)];
  expect(runs.map(troubles)).toEqual([[], [], []]);
  expect(runs.map(({ result }) => result.checkpoint)).toMatchObject([
    { status: "unused", reason: expect.stringContaining("if it is in db:/db, make that bind `empty`") },
    { status: "saved" },
    { status: "restored", skipped: ["seed"] },
  ]);
});

test("a Redis with keys that expire, its dump in memory or a hidden password is seeded by every run", async () => {
  const { run, plan } = withStore();
  const services = {
    sessions: redis(""),
    volatile: redis("", { tmpfs: ["/tmp"] }),
    login: real("redis-cli -h sessions set k session ex 600", { depends_on: { sessions: HEALTHY } }),
    fill: real("redis-cli -h volatile set k filled", { depends_on: { volatile: HEALTHY } }),
    locked: real("echo requirepass $((6 * 7)) >/tmp/c; exec redis-server /tmp/c", {
      healthcheck: check("redis-cli ping"),
    }),
    unlock: real("redis-cli -h locked -a 42 set k v", { depends_on: { locked: HEALTHY } }),
    web: box("true", { depends_on: { login: DONE, fill: DONE, unlock: DONE } }),
  };
  const actions = {
    both: inService("sessions", "echo $(redis-cli get k) $(redis-cli -h volatile get k)", "session filled"),
  };
  const dir = stackRepo({ services }, { actions, phases: { launch: launch() } });
  expect((await run(dir)).result).toMatchObject({ verdict: "pass", checkpoint: { status: "unused" } });
  const { notCovered } = await plan(dir);
  expect(notCovered.map(({ service }) => service)).toEqual(["fill", "login", "unlock"]);
  expect(notCovered.map(({ reason }) => reason).join()).toMatch(
    /keeps its data in no volume.*has keys that expire.*cannot find/,
  );
  expect(warnings(await run(dir)).join()).toContain("sessions is saved only with a one-shot that fills it");
});
