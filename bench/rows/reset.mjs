import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { judge, race } from "../race.mjs";
import { dist, repo, root, testenv } from "../workspace.mjs";

const [COLD, LIBRARY, CLI] = ["a cold run", "stack.reset()", "testenv reset"];
const TESTCONTAINERS = "Testcontainers' restoreSnapshot()";
const ADD_ISSUE =
  "insert into issues (tracker_id, project_id, status_id, priority_id, author_id) values (1, 1, 1, 1, 1)";

/** Each reset follows a write, and ends with the application's answer that the write is gone. */
export async function reset(rounds) {
  const written = parse(readFileSync(join(root, "fixtures/tracker/.testenv/manifest.yaml"), "utf8"));
  delete written.phases.launch.checkpoint;
  const dir = repo({ ".testenv/manifest.yaml": written }, "tracker");
  const { attachStack } = await import(pathToFileURL(join(dist, "testing.js")).href);
  const stack = await attachStack(JSON.parse(await testenv(dir, "up", "--json")).slot);
  try {
    const issues = (init) => fetch(`${stack.url("web")}/issues.json?limit=1`, init).then((reply) => reply.json());
    const write = async () => {
      const headers = { authorization: `Basic ${btoa("admin:admin")}`, "content-type": "application/json" };
      const { issue } = await issues({ method: "POST", headers, body: '{"issue":{"project_id":1,"subject":"x"}}' });
      if (issue?.id !== 301) throw new Error("the issue was not the first after the seed");
    };
    const untilAnswered = (putBack) => ({
      before: write,
      async run() {
        await putBack();
        if ((await issues()).total_count !== 300) throw new Error("the write outlasted the reset");
      },
    });
    await race("The first reset of the tracker stack, which copies the whole volume", 1, {
      [LIBRARY]: untilAnswered(() => stack.reset()),
    });
    const peer = await snapshotOf((await stack.exec("db", "pg_dump -h 127.0.0.1 postgres")).stdout);
    const ms = await race("Putting the tracker stack's data back, until it answers", rounds, {
      [LIBRARY]: untilAnswered(() => stack.reset()),
      [CLI]: untilAnswered(() => testenv(dir, "reset")),
      [TESTCONTAINERS]: { before: () => peer.sql(ADD_ISSUE), run: peer.restore },
      [COLD]: () => testenv(dir, "run"),
    }).finally(peer.stop);
    const share = (name) => ({ what: `${name}, against a cold run`, value: ms[name] / ms[COLD], atMost: 0.1 });
    return judge(share(LIBRARY), share(CLI));
  } finally {
    await stack.destroy();
  }
}

/** The same data in Testcontainers' PostgreSQL module, on the same image. It restores the database alone. */
async function snapshotOf(dump) {
  process.env.TESTCONTAINERS_RYUK_DISABLED = "true";
  const { PostgreSqlContainer } = await import("@testcontainers/postgresql");
  const start =
    "export PATH=$PATH:/usr/lib/postgresql/15/bin PGDATA=/var/lib/postgresql/data; initdb -A trust -E UTF8 && " +
    "echo create database test | postgres --single && exec postgres -k /tmp -c listen_addresses='*'";
  const container = await new PostgreSqlContainer("realbox:1")
    .withUsername("postgres")
    .withUser("postgres")
    .withEnvironment({ PGHOST: "/tmp" })
    .withCommand(["sh", "-c", start])
    .withCopyContentToContainer([{ content: dump, target: "/dump.sql" }])
    .start();
  const psql = async (...args) => {
    const { exitCode, output } = await container.exec(["psql", "-Atq", "-v", "ON_ERROR_STOP=1", "-d", "test", ...args]);
    if (exitCode !== 0) throw new Error(output);
    return output.trim();
  };
  await psql("-f", "/dump.sql");
  await container.snapshot();
  return {
    async sql(statement) {
      if ((await psql("-c", statement, "-c", "select count(*) from issues")) !== "301")
        throw new Error("it was not restored");
    },
    restore: () => container.restoreSnapshot(),
    stop: () => container.stop(),
  };
}
