import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { run } from "../support/cli.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { testenvAsPlainUser } from "../support/plain-user.js";
import { commit, folder, root, unique } from "../support/repo.js";

const PYTEST = `import subprocess

def sql(text):
    return subprocess.check_output(["psql", "-h", "localhost", "-p", "DB_PORT", "-U", "postgres", "-Atc", text], text=True)

def test_orders():
    assert sql("select count(*) from notes where title = 'real'") == "0\\n"
    sql("truncate notes; insert into notes (title) values ('pytest')")
    assert sql("select title from notes") == "pytest\\n"
`;

const PAGE = `<script>
const request = new XMLHttpRequest();
request.open("POST", "http://localhost:WEB_PORT/notes", false);
request.send('{"title": "browser"}');
document.write("status " + request.status);
</script>`;

const BROWSER = `#!/bin/sh
chromium --headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-background-networking \\
  --disable-component-update --disable-sync --disable-web-security --user-data-dir="$(mktemp -d)" \\
  --dump-dom "file://$PWD/page.html" | grep "status 201"
`;

const TESTCONTAINERS = `const { GenericContainer } = require("TOOLS/testcontainers");
new GenericContainer("testbox:1").withCommand(["httpd", "-f", "-p", "80", "-h", "/www"]).withExposedPorts(80).start()
  .then((it) => fetch("http://" + it.getHost() + ":" + it.getMappedPort(80) + "/health"))
  .then(async (response) => process.exit((await response.text()) === "ok\\n" ? 0 : 1));
`;

const JOBS = `  jobs:
    build: .
    image: NAME-jobs:dev
    profiles: [test]
    volumes: ["pgdata:/pgdata"]
    depends_on: { db: { condition: service_healthy } }
volumes:`;

const ACTIONS = {
  pytest: "pytest-3 -q -p no:cacheprovider",
  browser: "./browser.sh",
  make: "make test",
  // Ryuk's image would have to be pulled, and what the suite starts goes with the run anyway.
  testcontainers: "TESTCONTAINERS_RYUK_DISABLED=true node containers.cjs",
};

/** The shop stack under names and ports of its own, with suites that have those ports in their code. */
function shop(firstPort, cleanup) {
  const name = unique("shop");
  const [db, api, web] = [0, 1, 2].map((offset) => firstPort + offset);
  const tools = join(root, "test/tools/node_modules");
  const fill = (text) =>
    text.replace("DB_PORT", db).replace("WEB_PORT", web).replace("NAME", name).replace("TOOLS", tools);
  const compose = readFileSync(join(root, "fixtures/shop/compose.yaml"), "utf8")
    .replaceAll("shop", name)
    .replace('"5432:', `"${db}:`)
    .replace('"3000:', `"${api}:`)
    .replace('"8080:', `"${web}:`)
    .replace(/^volumes:/m, fill(JOBS));
  const actions = Object.entries(ACTIONS).map(([action, command]) => ({ name: action, invoke: { run: command } }));
  const phases = { launch: { compose: true }, test: { policy: "run-all", actions } };
  const dir = folder({}, { from: "fixtures/shop", cleanup });
  commit(dir, {
    ".testenv/manifest.yaml": { apiVersion: "testenv/v1", repo: name, phases },
    "compose.yaml": compose,
    Dockerfile: "FROM realbox:1\nCOPY version /\n",
    version: "live",
    Makefile: `test:\n\tdocker compose run --rm jobs sh -c 'grep change /version && psql -h db -U postgres -c "truncate notes" && touch /pgdata/tested'\n`,
    "test_orders.py": fill(PYTEST),
    "page.html": fill(PAGE),
    "browser.sh": BROWSER,
    "containers.cjs": fill(TESTCONTAINERS),
  });
  return { dir, name, url: `http://127.0.0.1:${web}` };
}

const outcomes = ({ actions }) => actions.map(({ name, status, actual }) => [name, status, actual].join(" ").trim());
const ALL_PASS = Object.keys(ACTIONS).map((name) => `${name} pass`);

describe("beside the live shop", () => {
  const undo = [];
  const cleanup = (step) => undo.push(step);
  let live;
  let before;
  const liveState = async () => ({
    rows: await (await fetch(`${live.url}/search?q=`)).json(),
    files: await docker("exec", `${live.name}-db`, "ls", "/var/lib/postgresql"),
    image: await docker("image", "inspect", "-f", "{{.Id}}", `${live.name}-jobs:dev`),
  });

  beforeAll(async () => {
    live = shop(31_410, cleanup);
    await (await startLive(live.dir, { cleanup }))("build", "jobs");
    cleanup(() => docker("rmi", `${live.name}-jobs:dev`));
    const add = () => fetch(`${live.url}/notes`, { method: "POST", body: '{"title": "real"}' });
    await vi.waitUntil(async () => (await add().catch(() => {}))?.status === 201, { timeout: 90_000, interval: 250 });
    before = await liveState();
    commit(live.dir, { version: "change" });
  });
  afterAll(async () => {
    for (const step of undo.reverse()) await step();
  });

  test("two runs at once pass against their own copies, and live is as it was", async () => {
    for (const { result, check, stderr } of await Promise.all([run(live.dir), run(live.dir)])) {
      expect(outcomes(result), stderr).toEqual(ALL_PASS);
      expect([result.verdict, check("hostCommandsIsolated").status]).toEqual(["pass", "pass"]);
      expect(await leftovers(result.slot)).toEqual([]);
    }
    expect(await liveState()).toEqual(before);
  });

  test("so does an ordinary user's, from a second checkout", async () => {
    const dir = folder();
    cpSync(live.dir, dir, { recursive: true, filter: (path) => !path.endsWith(".testenv/runs") });
    execFileSync("chmod", ["-R", "a+rwX", dir]);
    const result = JSON.parse((await testenvAsPlainUser(dir, ["run", "--json"])).stdout);
    expect([result.verdict, outcomes(result)]).toEqual(["pass", ALL_PASS]);
    expect(await liveState()).toEqual(before);
  });
});

test("with no live stack they pass as well", async () => {
  const { dir } = shop(31_420);
  commit(dir, { version: "change" });
  const { result } = await run(dir);
  expect([result.verdict, outcomes(result)]).toEqual(["pass", ALL_PASS]);
});
