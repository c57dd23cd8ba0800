import { execa } from "execa";
import { expect, test } from "vitest";
import { noEngine, testenv, testenvJson } from "../../support/cli.js";
import { kept } from "../../support/kept.js";
import { manifest } from "../../support/repo.js";
import { box } from "../../support/stack.js";
import { remains } from "../../support/traces.js";

/** Serves what /app held when it started. */
const server = (more) => box("cat /app/* > /www/v; exec httpd -f -p 80 -h /www", { ports: ["80"], ...more });
const asks = (service, path = "v") => ({
  name: service,
  invoke: { http: `${service}/${path}` },
  expect: { equals: "ok" },
});
const report = { name: "report", invoke: { run: "date +%N > junit.xml" } };
const compose = (actions) => manifest({ phases: { launch: { compose: true }, test: { actions } } });

test("test restarts, rebuilds or recreates only what a change concerns, on the same ports and with its data", async () => {
  const services = {
    built: server({ volumes: ["./src:/app", "/www/kept", "/www/node_modules"], build: ".", image: undefined }),
    direct: server({ volumes: ["./dist:/app:ro"], environment: { FLAVOUR: "${FLAVOUR}" } }),
  };
  const stack = await kept({
    ...compose([asks("built"), asks("direct"), report]),
    "compose.yaml": { services },
    Dockerfile:
      "FROM testbox:1\nCOPY deps.txt /www/node_modules/\nRUN grep -v broken /www/node_modules/deps.txt\nCOPY src /app\n",
    ".gitignore": "dist\n.env\n",
    ".env": "FLAVOUR=a\n",
    "deps.txt": "one",
    "src/main.sh": "ok",
    "dist/main.js": "ok",
  });
  const { after, get, dir, slot } = stack;
  await testenv(dir, ["exec", "built", "sh", "-c", "echo data > /www/kept/row"]);
  expect(await after({ "README.md": "words", ".env": "# a comment\nFLAVOUR=a\n", "src/.main.sh.swp": "x" })).toBe("0");
  expect(await after({ "src/main.sh": "broken", "dist/new.js": "more" })).toBe("1 restarting built, direct");
  expect(await after({ "src/main.sh": "ok", "dist/new.js": null }), stack.output).toBe("0 restarting built, direct");

  expect(await after({ "deps.txt": "broken" })).toBe("1");
  expect(stack.output).toContain("the build of built failed");
  expect((await testenvJson(dir, ["status"])).json).toMatchObject({
    unfinished: true,
    services: { built: { state: "running" } },
  });
  expect(await after({ "deps.txt": "two" }), stack.output).toBe("0 recreating built");
  expect([await get("built", "/node_modules/deps.txt"), await get("built", "/kept/row")]).toEqual(["two", "data"]);

  expect(await after({ ".env": "FLAVOUR=b\n" }, ["up"]), stack.output).toBe("0 recreating direct");
  expect(stack.output).toContain(`slot ${slot}`);
  expect((await testenv(dir, ["exec", "direct", "sh", "-c", "echo $FLAVOUR"])).stdout).toBe("b");
  expect(await after({}, ["restart", "built"]), stack.output).toBe("0 restarting built");
  expect(await after({ "compose.yaml": "services: [" })).toBe("1");
  expect(stack.output).toContain("Compose cannot read the stack");
  expect(await get("direct", "/v")).toBe("ok");
  expect([(await testenv(dir, ["down"])).exitCode, await remains(slot)]).toEqual([0, []]);
});

test("a new migration is applied, also to what reset returns to, and an edited one takes fresh data", async () => {
  const apply =
    "for f in /migrations/*; do to=/data/$(basename $f); [ -e $to ] || cp $f $to; done; ! grep -r bad /migrations";
  const services = {
    migrate: box(apply, { volumes: ["./migrations:/migrations:ro", "data:/data"] }),
    web: box("cat /data/*.sql > /data/schema; exec httpd -f -p 80 -h /data", {
      ports: ["80"],
      volumes: ["data:/data"],
      depends_on: { migrate: { condition: "service_completed_successfully" } },
    }),
  };
  const stack = await kept({
    ...compose([asks("web", "schema")]),
    "compose.yaml": { services, volumes: { data: {} } },
    "migrations/1.sql": "o",
  });
  const { after, get, dir } = stack;
  await testenv(dir, ["exec", "web", "sh", "-c", "echo mine > /data/row"]);
  expect(await after({ "migrations/2.sql": "k" }), stack.output).toBe("0 restarting migrate");
  expect(await get("web", "/row")).toBe("mine");
  expect(await after({}, ["reset"]), stack.output).toBe("0");
  expect([await get("web", "/schema"), await get("web", "/row")]).toEqual(["ok", expect.stringContaining("404")]);

  expect(await after({ "migrations/2.sql": "bad" })).toBe("1 relaunching");
  expect(stack.output).toContain("migrate exited with code 1");
  expect(await after({ "migrations/2.sql": "k" }), stack.output).toBe("0 relaunching");
  expect(await get("web", "/schema")).toBe("ok");
});

test("an edited seed takes fresh data, and a crash that a test has shown does not come back after a reset", async () => {
  const services = {
    db: box("exec httpd -f -p 80 -h /data", { ports: ["80"], volumes: ["data:/data"] }),
    fill: box("cp -n /rows/* /data; [ ! -e /data/clash ]", {
      volumes: ["./rows:/rows:ro", "data:/data"],
      depends_on: ["db"],
    }),
    web: box("grep ok /app/v || exit 1; exec httpd -f -p 80 -h /app", {
      ports: ["80"],
      volumes: ["./app:/app:ro"],
      depends_on: { fill: { condition: "service_completed_successfully" } },
    }),
  };
  const stack = await kept({
    ...compose([asks("db", "row"), asks("web")]),
    "compose.yaml": { services, volumes: { data: {} } },
    "rows/row": "ok",
    "app/v": "ok",
  });
  const { after, dir } = stack;
  await testenv(dir, ["exec", "db", "touch", "/data/clash"]);
  expect(await after({ "rows/more": "" })).toBe("1 restarting fill");
  expect(await after({}, ["reset"]), stack.output).toMatch(/^0/);
  expect(await after(), stack.output).toMatch(/^0/);

  expect(await after({ "app/v": "bad" })).toBe("1 restarting web");
  await after({}, ["reset"]);
  expect(await after({ "app/v": "ok" }), stack.output).toMatch(/^0 /);

  expect(await after({ "rows/row": "bad" })).toBe("1 relaunching");
  expect(stack.output).toContain("./rows/row was edited, and the data still holds what fill made from it");
});

test("develop.watch says how files get into a service, and a reset does not bring old ones back", async () => {
  const watch = [
    { action: "sync", path: "www", target: "/www", ignore: ["drafts/"] },
    { action: "sync+restart", path: "app", target: "/app" },
    { action: "sync+exec", path: "conf", target: "/conf", exec: { command: "cp /conf/a /www/conf" } },
  ];
  const stack = await kept({
    ...compose([asks("web")]),
    "compose.yaml": { services: { web: server({ build: ".", image: undefined, develop: { watch } }) } },
    Dockerfile: "FROM testbox:1\nCOPY www/*.html /www/\nCOPY app /app\nCOPY conf /conf\n",
    "www/page.html": "old",
    "app/main.sh": "old",
    "conf/a": "old",
  });
  const { after, get } = stack;
  expect(await after({ "app/main.sh": "ok" }), stack.output).toBe("0 syncing web restarting web");
  const edits = { "www/page.html": "new", "www/drafts/x": "x", "conf/a": "new" };
  expect(await after(edits), stack.output).toBe("0 syncing web syncing web");
  expect(await get("web", "/drafts/x")).toContain("404");
  expect(await after({}, ["reset"]), stack.output).toMatch(/^0/);
  expect(await Promise.all(["/v", "/page.html", "/conf"].map((it) => get("web", it)))).toEqual(["ok", "new", "new"]);
});

test("test restarts a host process for an edit and not for its log, and relaunches it for a new command", async () => {
  const serving = (text) =>
    `require("http").createServer((_, to) => { require("fs").appendFileSync("app.log", "x"); to.end("${text}"); }).listen(process.env.PORT, "127.0.0.1")`;
  const files = (run) =>
    manifest({
      repo: "same",
      params: { note: "it's $(a) `b`\nc" },
      phases: { launch: { processes: { api: { run } } }, test: { actions: [asks("api"), report] } },
    });
  const options = { env: noEngine };
  const stack = await kept({ ...files("node app.cjs"), "app.cjs": serving("ok"), "other.cjs": serving("ok") }, options);
  const { after, get, dir, ports } = stack;
  expect([await after(), await after()]).toEqual(["0", "0"]);
  expect(await after({ "app.cjs": serving("broken") })).toBe("1 restarting api");
  expect(await after(files("node other.cjs")), stack.output).toBe("0 relaunching");
  expect(await get("api", "/")).toBe("ok");
  const renewed = await testenvJson(dir, ["up", "--keep-for", "1000"], options);
  expect(Date.parse(renewed.json.expiresAt) - Date.parse(stack.expiresAt)).toBeGreaterThan(8 * 3600_000);
  expect(await after({}, ["up", "--fresh"]), stack.output).toBe("0 relaunching");

  const { stdout } = await testenv(dir, ["env"], options);
  const said = await execa("sh", ["-c", 'eval "$0"; echo "$TESTENV_ADDRESS_API $TESTENV_PARAM_NOTE"', stdout]);
  expect(said.stdout).toBe(`127.0.0.1:${ports.api} it's $(a) \`b\`\nc`);
});

test("test relaunches after any change when a step built code for the stack", async () => {
  const phases = {
    setup: { steps: [{ run: "cat *.in > app.sh; sleep 0.1" }] },
    launch: { processes: { api: { run: "sh app.sh" } } },
    await_ready: { jobs: ["api"] },
  };
  const { after } = await kept({ ...manifest({ phases }), "app.in": "true" }, { env: noEngine });
  expect(await after({ "app.in": "exit 1" })).toBe("1 relaunching");
});

test.each([
  ["a file in the repo", "site.conf", "./site.conf"],
  ["a file in the run's folder", "{slot_data_path}/site.conf", "${RENDERED}/site.conf"],
])("test relaunches for a template when a step rendered %s that a service mounts", async (_, written, mounted) => {
  const launch = { compose: { env: { RENDERED: "{slot_data_path}" } } };
  const setup = { steps: [{ run: `cat templates/* > ${written}; sleep 0.1` }] };
  const { after } = await kept({
    ...manifest({ phases: { setup, launch, test: { actions: [asks("web")] } } }),
    "compose.yaml": { services: { web: server({ volumes: [`${mounted}:/app/site.conf:ro`] }) } },
    ".gitignore": "site.conf\n",
    "templates/site.j2": "ok",
  });
  expect(await after({ "tests/a.py": "pass", "README.md": "new" })).toBe("0");
  expect(await after({ "templates/site.j2": "bad" })).toBe("1 relaunching");
});
