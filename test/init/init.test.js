import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { judgeServices } from "../../src/init/checks.js";
import { manifestText } from "../../src/init/manifest.js";
import { mainProfile } from "../../src/init/profiles.js";
import { SUITES, suitesIn } from "../../src/init/suites.js";
import { assertManifest } from "../../src/manifest/validate.js";
import { noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { commit, folder, git, unique } from "../support/repo.js";

const image = "testbox:1";
const serve = (port) => `httpd -f -p ${port} -h /www`;
const read = (dir, path = ".testenv/manifest.yaml") => readFileSync(join(dir, path), "utf8");
const statuses = ({ actions }) => Object.fromEntries(actions.map(({ name, status }) => [name, status]));

test("run passes on what init wrote, holds no secret, and fails once the stack breaks", async () => {
  const env = { DB_PASSWORD: "correct-horse-battery" };
  const healthcheck = (test) => ({ test, interval: "1s" });
  const services = {
    api: {
      image,
      command: serve(8080),
      ports: ["8080"],
      healthcheck: healthcheck("wget -qO- http://127.0.0.1:8080/health"),
    },
    db: {
      image,
      command: serve(5432),
      environment: { DB_PASSWORD: "${DB_PASSWORD:?}" },
      healthcheck: healthcheck(["CMD", "test", "-n", "${DB_PASSWORD}"]),
    },
    migrate: { image, command: "true" },
    web: {
      image,
      command: serve(80),
      ports: ["80"],
      depends_on: { migrate: { condition: "service_completed_successfully" } },
    },
    worker: { image, command: "sleep 600", expose: ["1"] },
  };
  const dir = folder({ "compose.yaml": { name: unique("init"), services } });
  const { json } = await testenvJson(dir, ["init"], { env });
  expect(json).toMatchObject({ written: [".testenv/manifest.yaml", ".github/workflows/testenv.yml"], refusals: [] });
  expect(read(dir)).toMatch(/^# yaml-language-server: \$schema=https:.*manifest\.json\n/);
  expect(parse(read(dir)).phases.launch.checkpoint).toBe(true);
  expect(read(dir)).not.toContain(env.DB_PASSWORD);
  expect(parse(read(dir, json.written[1])).jobs.testenv.steps[1].env).toEqual({
    DB_PASSWORD: "${{ secrets.DB_PASSWORD }}",
  });

  const passing = {
    "api is healthy": "pass",
    "db is healthy": "pass",
    "web answers": "pass",
    "worker is running": "pass",
  };
  const first = await run(dir, [], { env });
  expect([first.exitCode, statuses(first.result)]).toEqual([0, passing]);

  const stop = "    before: [{ run: docker compose -p {project} kill worker }]\n    actions:";
  const impatient = read(dir).replace("within: 20", "within: 0.1");
  writeFileSync(join(dir, ".testenv/manifest.yaml"), impatient.replace("    actions:", stop));
  expect(statuses((await run(dir, [], { env })).result)).toEqual({ ...passing, "worker is running": "fail" });
});

test("what cannot be isolated is left for the user to allow", async () => {
  const services = { job: { image, command: "sleep 600", uts: "host" } };
  const dir = folder({ "compose.yaml": { name: unique("init"), services } });
  const { stdout } = await testenv(dir, ["init", "--no-workflow"]);
  expect(stdout).toContain('Refused: service "job" joins the host name namespace of the host');
  expect(existsSync(join(dir, ".github"))).toBe(false);
  expect((await testenv(dir, ["plan"])).exitCode).toBe(1);
  writeFileSync(join(dir, ".testenv/manifest.yaml"), read(dir).replace(/# (share:| {2}- job)/g, "$1"));
  expect(statuses((await run(dir)).result)).toEqual({ "no service has failed": "pass" });
});

test("where the application is behind profiles, one is turned on and the others are named", async () => {
  const service = (...profiles) => ({ image, command: serve(80), ports: ["80"], ...(profiles[0] && { profiles }) });
  const init = async (services) => {
    const dir = folder({ "compose.yaml": { name: unique("init"), services } });
    return { dir, ...(await testenv(dir, ["init", "--no-workflow"])) };
  };
  const [app, deployed] = await Promise.all([
    init({ proxy: service(), api: service("dev", "prod"), web: service("dev", "prod"), certs: service("prod") }),
    init({ api: service("production") }),
  ]);
  const { launch, test: tests } = parse(read(app.dir)).phases;
  expect(launch.compose).toEqual({ files: "compose.yaml", profiles: ["dev"] });
  expect(tests.actions.map(({ name }) => name)).toEqual(["api answers", "proxy answers", "web answers"]);
  expect(app.stdout).toMatch(/turns on dev\.\nThese profiles are off: prod \(certs\)\./);
  expect([deployed.exitCode, deployed.stderr]).toEqual([1, expect.stringContaining("the profiles production (api)")]);
});

test("a profile of extras stays off", () => {
  const db = { image };
  const all = { services: { db, cache: db, admin: { image, profiles: ["tools"] } } };
  expect(mainProfile({ services: { db, cache: db } }, all)).toBeUndefined();
  all.services.api = { build: {}, profiles: ["app"] };
  expect(mainProfile({ services: { db, cache: db } }, all)).toBe("app");
  expect(mainProfile({ services: { db, cache: { build: {} } } }, all)).toBeUndefined();
});

test("in a monorepo the workflow goes to the root, and nothing is overwritten", async () => {
  const dir = folder();
  commit(dir, {
    "apps/shop/stack.yml": { services: { web: { image, ports: ["80"] } } },
    "apps/shop/.testenv/manifest.yml": "mine",
    "apps/shop/.env.example": "A=1",
    ".gitignore": ".env",
  });
  writeFileSync(join(dir, "apps/shop/.env"), "A=2");
  git(dir, "branch", "-m", "trunk");
  const init = () => testenvJson(dir, ["init", "apps/shop", "--compose", "stack.yml"], { env: noEngine });
  const [manifest, workflow] = ["apps/shop/.testenv/manifest.yml", ".github/workflows/testenv-apps-shop.yml"];
  expect((await init()).json).toMatchObject({ written: [workflow], kept: [manifest] });
  expect(parse(read(dir, workflow))).toMatchObject({
    on: { push: { branches: ["trunk"] } },
    jobs: {
      "testenv-apps-shop": {
        steps: [
          { with: { "persist-credentials": false } },
          { run: "cp .env.example .env", "working-directory": "apps/shop" },
          { with: { manifest: "apps/shop" } },
        ],
      },
    },
  });
  writeFileSync(join(dir, workflow), "mine too");
  expect((await init()).json).toMatchObject({ written: [], kept: [manifest, workflow] });
  expect([read(dir, manifest), read(dir, workflow)]).toEqual(["mine", "mine too"]);
});

test("with no compose file, or a broken one, it says so and writes nothing", async () => {
  const dir = folder({ "compose.dev.yml": "services: { web: { image: '${TAG:?set it}' } }" });
  expect(await testenv(dir, ["init"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--compose compose.dev.yml"),
  });
  expect(await testenv(dir, ["init", "--compose", "compose.dev.yml"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("set it"),
  });
  expect(existsSync(join(dir, ".testenv"))).toBe(false);
});

const health = (...test) => ({ healthcheck: { test } });
const ports = (...targets) => ({ ports: targets.map((target) => ({ target })) });

test.each([
  [{ ...health("CMD", "curl", "-f", "http://localhost:81/ready"), ...ports(9229, 81) }, { http: "s:81/ready" }],
  [{ ...health("CMD", "curl", "-f", "http://localhost:81/ready") }, { run: "curl -f http://localhost:81/ready" }],
  [{ ...health("CMD", "curl", "-f", "http://localhost/"), ...ports(80) }, { run: "curl -f http://localhost/" }],
  [
    { ...health("CMD", "curl", "-fH", "Host: it's", "localhost/health"), ...ports(80) },
    { run: `curl -fH 'Host: it'\\''s' localhost/health` },
  ],
  [health("CMD-SHELL", "pg_isready -U $$USER,\n# 007: x"), { run: "pg_isready -U $USER,\n# 007: x" }],
  [{ ...health("CMD", "/app", "--check"), ...ports(8080) }, { http: "s/" }],
  [{ image: "docker.io/library/postgres:16@sha256:0" }, { run: "pg_isready -h 127.0.0.1" }],
  [{ image: "postgres:16", command: ["psql", "-f", "seed.sql"] }, undefined],
  [{ image: "redis", command: ["redis-server", "--port", "7000"] }, undefined],
  [ports(5000), { http: "s/" }],
  [ports(4000, 9229), { http: "s:4000/" }],
  [ports(5000, 5044), { run: expect.stringContaining("docker ps") }],
  [{ ...ports(80), scale: 0 }, undefined],
])("%j gets the check %j", (service, invoke) => {
  const model = { services: { s: service } };
  const services = judgeServices({ model, written: model });
  const text = manifestText({ repo: "007", files: ["a: b.yaml"], secrets: [], services, refusals: [] });
  const [action] = assertManifest(text).phases.test.actions;
  expect(action).toMatchObject(invoke ? { invoke } : { name: "no service has failed" });
});

test("a service that keeps crashing does not count as running", () => {
  const model = { services: { s: { restart: "always" } } };
  const [{ action }] = judgeServices({ model, written: model });
  const up = ["Up 3 seconds", "Up 12 seconds", "Up About a minute", "Up 2 minutes (healthy)"];
  const others = ["Up Less than a second", "Up 1 second", "Up 2 seconds", "Restarting (1) 4 seconds ago"];
  expect([...up, ...others].filter((status) => new RegExp(action.expect.matches).test(status))).toEqual(up);
});

test("a health check that Compose filled from the host is not copied", () => {
  const stack = (password) => ({ services: { s: health("CMD", "redis-cli", "-a", password, "ping") } });
  expect(JSON.stringify(judgeServices({ model: stack("hunter2"), written: stack("${PASSWORD}") }))).not.toMatch(
    /hunter2|redis-cli/,
  );
});

test("each test runner that the repo names gets an action, which is valid once uncommented", () => {
  const scripts = { test: "node --experimental-strip-types --test" };
  const devDependencies = { vitest: "4", jest: "29", mocha: "11" };
  const suites = suitesIn(folder({ "package.json": JSON.stringify({ scripts, devDependencies }), "pytest.ini": "" }));
  const text = manifestText({ repo: "shop", secrets: [], services: [], refusals: [], suites });
  expect(parse(text).phases.test.actions).toHaveLength(1);
  const uncommented = assertManifest(parse(text.replace(/# (- name| {2}\w)/g, "$1")));
  expect(uncommented.phases.test.actions.slice(1)).toEqual(Object.values(SUITES));
  expect(suitesIn(folder({ "package.json": '{"devDependencies": {"eslint-plugin-jest": "1"}}' }))).toEqual([]);
});

test("compose files in a subfolder get the .env above them if they use it, or the file that --dotenv names", async () => {
  const files = { "deploy/compose.yaml": { services: { web: { image: "${IMAGE}" } } }, "ci.env": `IMAGE=${image}` };
  const launch = async (dotenv, ...flags) => {
    const dir = folder({ ...files, ".env": dotenv });
    const { exitCode } = await testenv(dir, ["init", "--no-workflow", "--compose", "deploy/compose.yaml", ...flags]);
    return exitCode === 0 ? parse(read(dir)).phases.launch.compose : exitCode;
  };
  expect(await launch(`IMAGE=${image}`)).toEqual({ files: "deploy/compose.yaml", envFile: ".env" });
  expect(await launch("", "--dotenv", "ci.env")).toEqual({ files: "deploy/compose.yaml", envFile: "ci.env" });
  expect(await launch("", "--dotenv", "absent.env")).toBe(2);
});
