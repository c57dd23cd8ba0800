import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { faultsOf, run, testenv } from "../support/cli.js";
import { docker } from "../support/docker.js";
import { example } from "../support/example.js";
import { root, unique } from "../support/repo.js";

const postgres = `${unique("postgres")}:1`;

beforeAll(async () => {
  await execa("docker", ["build", "-t", postgres, "-"], { inputFile: join(root, "test/tools/postgres.Dockerfile") });
});
afterAll(() => docker("rmi", postgres));

/** No package can be downloaded here, so the image has them already and its installer does nothing. */
const preinstalled = (image, installer) => `${image}\nRUN touch /bin/${installer} && chmod +x /bin/${installer}`;

test("examples/django passes, and init writes for it what the tutorial says", async () => {
  await execa(join(root, "scripts/images"), ["pythonbox"]);
  const dir = example("django", {
    "python:3.13-slim": preinstalled("pythonbox:1", "pip"),
    "postgres:17": postgres,
    "python3 -m pytest": "pytest-3",
    "5432:5432": "31432:5432",
    8000: "31430",
    "name: shop": `name: ${unique("django")}`,
    "repo: shop": `repo: ${unique("django")}`,
  });
  const ran = await run(dir);
  expect([ran.exitCode, faultsOf(ran), ran.result.checkpoint.status]).toEqual([0, [], "saved"]);
  expect([ran.action("new order > zero quantity").status, ran.action("pytest").tests.length]).toEqual(["pass", 2]);

  rmSync(join(dir, ".testenv"), { recursive: true });
  expect((await testenv(dir, ["init"])).exitCode).toBe(0);
  const written = readFileSync(join(dir, ".testenv/manifest.yaml"), "utf8");
  expect(written).toMatch(/checkpoint: true.*Uncomment this to gate on each case of your pytest suite/s);
});

test("examples/node-playwright passes in a real browser", async () => {
  const dir = example("node-playwright", {
    "node:22-slim": `${preinstalled("realbox:1", "npm")}\nENV NODE_PATH=/usr/share/nodejs`,
    "postgres:17": postgres,
    3000: "31431",
  });
  symlinkSync(join(root, "test/tools/node_modules"), join(dir, "node_modules"));
  const ran = await run(dir, [], { env: { CHROMIUM: (await execa("which", ["chromium"])).stdout } });
  expect([ran.exitCode, faultsOf(ran)]).toEqual([0, []]);
  expect(ran.action("e2e").tests).toMatchObject([
    { name: "todos.spec.js > a new todo survives a reload", status: "pass" },
  ]);
});
