import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run, testenvJson } from "../../support/cli.js";
import { docker, leftovers, startLive } from "../../support/docker.js";
import { commit, folder, manifest, unique, write } from "../../support/repo.js";

const name = unique("live");
const undo = [];
const cleanup = (step) => undo.unshift(step);
const inside = (service, title, command) => ({ name: title, invoke: { service, run: command } });
const serve = (text) => ["sh", "-c", `echo ${text} >/www/who; exec httpd -f -p 80 -h /www`];
let dir, outside, compose, outcome, imageBefore, heardByLive;

beforeAll(async () => {
  outside = folder({ "data/file": "live", "data/PG_VERSION": "16", "app.conf": "live" }, { cleanup });
  // Below 10.64, neither the engine nor testenv draws subnets. Each test file has its own there.
  const subnet = "10.32.0";
  const services = {
    db: {
      image: "testbox:1",
      container_name: `${name}-db`,
      command: serve("${WHO:-live}"),
      networks: { outer: {}, fixed: { ipv4_address: `${subnet}.5` } },
      restart: "always",
      volumes: [
        "named:/named",
        "outer:/outer",
        "./data:/data",
        `${outside}/data:/out`,
        `${outside}/app.conf:/app.conf`,
      ],
    },
    app: {
      build: ".",
      image: `${name}-app:latest`,
      command: serve("app"),
      networks: ["outer", "fixed"],
      environment: { DB_ADDRESS: `${subnet}.5` },
      volumes: [".:/above", "./data/below:/below", "./link:/link", "./src:/src"],
    },
  };
  const actions = [
    inside(
      "app",
      "dials its own db",
      `for host in ${name}-db db $DB_ADDRESS; do wget -qO- http://$host/who | grep -x test || exit 1; done`,
    ),
    inside("db", "starts with no live data", 'test -z "$(ls /named /outer /out | grep file)" && test ! -e /data/file'),
    inside("app", "has its code", "grep -x code /src/main && grep -x code /above/src/main && grep -x second /version"),
    inside(
      "db",
      "writes everywhere",
      "for to in /named/file /outer/file /data/file /out/file /app.conf; do echo test >$to; done",
    ),
    inside("app", "sees its own writes", "grep -x test /above/data/file && grep -x test /link/file"),
    inside(
      "app",
      "writes through every bind",
      "for to in /above/data/file /above/new /below/file /link/file /src/main; do echo test >$to; done",
    ),
    {
      name: "live asks for db",
      invoke: {
        run: `for n in 1 2 3 4 5 6; do docker exec ${name}-app-1 wget -qO- http://db/who; done >heard`,
        isolate: false,
      },
    },
  ];
  dir = folder({}, { cleanup });
  symlinkSync("data", join(dir, "link"));
  commit(dir, {
    "compose.yaml": {
      name,
      services,
      volumes: { named: { name: `${name}_fixed` }, outer: { name: `${name}_outer`, external: true } },
      networks: {
        outer: { name: `${name}_net`, external: true },
        fixed: { ipam: { config: [{ subnet: `${subnet}.0/24` }] } },
      },
    },
    Dockerfile: "FROM testbox:1\nCOPY version /version\n",
    version: "first\n",
    "src/main": "code\n",
    "data/.gitkeep": "",
    ...manifest({ phases: { launch: { compose: { env: { WHO: "test" } } }, test: { policy: "run-all", actions } } }),
  });
  write(dir, { "data/file": "live", "data/ibdata1": "", "data/below/file": "live" });
  await Promise.all([docker("network", "create", `${name}_net`), docker("volume", "create", `${name}_outer`)]);
  cleanup(() =>
    Promise.all([
      docker("network", "rm", `${name}_net`),
      docker("volume", "rm", `${name}_outer`),
      docker("rmi", `${name}-app`),
    ]),
  );
  compose = await startLive(dir, { cleanup });
  await docker("exec", `${name}-db`, "sh", "-c", "printf live >/named/file; printf live >/outer/file");
  imageBefore = await imageId();
  write(dir, { version: "second\n" });

  outcome = await run(dir);
  heardByLive = existsSync(join(dir, "heard")) ? readFileSync(join(dir, "heard"), "utf8") : undefined;
});

afterAll(async () => {
  for (const step of undo) await step();
});

const imageId = () => docker("inspect", "--format", "{{.Id}}", `${name}-app:latest`);
const volumeFiles = () =>
  docker(
    "run",
    "--rm",
    "--network=none",
    "-v",
    `${name}_fixed:/a`,
    "-v",
    `${name}_outer:/b`,
    "testbox:1",
    "cat",
    "/a/file",
    "/b/file",
  );

test("the stack runs beside its live copy, each reaching its own db by container name, service name and address", () => {
  expect(outcome.result.verdict, outcome.stderr).toBe("pass");
  expect(outcome.check("disjointDockerVolumes").detail).toContain(`-test-${outcome.result.slot}_named`);
});

test("live clients on a shared external network never reach the test's db", () => {
  expect(heardByLive).toBe("live\n".repeat(6));
});

test("binds equal to, above, below or linked to a live mount leave the host's files alone", () => {
  const files = [
    join(dir, "data/file"),
    join(dir, "data/below/file"),
    join(outside, "data/file"),
    join(outside, "app.conf"),
  ];
  expect(files.map((file) => readFileSync(file, "utf8"))).toEqual(["live", "live", "live", "live"]);
  expect(readFileSync(join(dir, "src/main"), "utf8")).toBe("code\n");
  expect(readdirSync(dir)).not.toContain("new");
});

test("the live tag keeps its image, and nothing of the run is left", async () => {
  expect(await imageId()).toBe(imageBefore);
  expect(await leftovers(outcome.result.slot)).toEqual([]);
});

test("plan shows each change, and makes nothing", async () => {
  const { json, exitCode } = await testenvJson(dir, ["plan"]);
  expect([exitCode, json.refusals]).toEqual([0, []]);
  expect(new Set(json.changes.map(({ rule }) => rule))).toEqual(
    new Set(["container-name", "network", "subnet", "volume", "bind", "image", "restart"]),
  );
  expect(await leftovers(json.project)).toEqual([]);
});

test("named and external volumes keep their files, with the live stack running and with it down", async () => {
  expect(await volumeFiles()).toBe("livelive");
  await compose("down", "-t", "0");
  const again = await run(dir, ["--only", "writes everywhere"]);
  expect(again.result.verdict, again.stderr).toBe("pass");
  expect(await volumeFiles()).toBe("livelive");
  expect(readFileSync(join(dir, "data/file"), "utf8")).toBe("live");
});
