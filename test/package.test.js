import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { noEngine } from "./support/cli.js";
import { commit, folder, root } from "./support/repo.js";

const { version, dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const cleanups = [];
const cleanup = (step) => cleanups.push(step);
const npm = (cwd, ...args) =>
  execa("npm", [...args, "--ignore-scripts", "--offline", "--no-audit", "--no-fund"], { cwd });
const pack = async (path, into) => join(into, (await npm(into, "pack", path, "--silent")).stdout.trim());
let source;
let needed;

// There may be no registry here, so the dependencies are installed from tarballs too.
beforeAll(async () => {
  source = folder({}, { cleanup });
  for (const name of ["package.json", "schema", "LICENSE"])
    cpSync(join(root, name), join(source, name), { recursive: true });
  cpSync(process.env.TESTENV_DIST, join(source, "dist"), { recursive: true });
  commit(source);
  const tarballs = folder({}, { cleanup });
  needed = await Promise.all(
    [...Object.keys(dependencies), "undici-types"].map((name) => pack(join(root, "node_modules", name), tarballs)),
  );
});
afterAll(() => Promise.all(cleanups.map((step) => step())));

const PROGRAM = `
import { loadManifest, manifestSchema, type RunResult, runManifest, UsageError } from "@horus/testenv";
import { createManifest, type DeployedStack, deployStack } from "@horus/testenv/testing";

const result: RunResult = await runManifest(loadManifest("."));
const stack: DeployedStack = await deployStack({ dir: "." });
const { status } = await fetch(stack.url("api") + "/health");
await stack.destroy();
const shared = await deployStack({ dir: ".", env: "No" }).catch((error) => error instanceof UsageError);
// @ts-expect-error The types are real ones, not any.
result.verdict satisfies number;
console.log(result.verdict, status, manifestSchema.safeParse(createManifest()).success, shared);
`;

async function installed(specifier) {
  const dir = folder({ "package.json": '{"type":"module"}', "use.ts": PROGRAM }, { from: "fixtures/hello" });
  await npm(dir, "install", specifier, ...needed);
  const options = { cwd: dir, env: { ...noEngine, TESTENV_DIST: undefined } };
  expect((await execa("node_modules/.bin/testenv", ["--version"], options)).stdout).toBe(version);
  const files = readdirSync(join(dir, "node_modules/@horus/testenv"), { recursive: true }).sort();
  return { options, files };
}

test("installed without scripts, the command and both typed entry points work, and a git URL gives the same files", async () => {
  const { options, files } = await installed(await pack(source, folder()));
  expect((await execa("node_modules/.bin/testenv", [], options)).stdout).toContain("PASS 2 passed");
  await execa(
    join(root, "node_modules/.bin/tsc"),
    ["--strict", "--module", "nodenext", "--target", "es2022", "use.ts"],
    options,
  );
  expect((await execa(process.execPath, ["use.js"], options)).stdout).toBe("pass 200 true true");
  expect((await installed(`git+${pathToFileURL(source)}`)).files).toEqual(files);
});
