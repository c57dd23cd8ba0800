import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { bundle, noEngine, run, testenv, testenvJson } from "../support/cli.js";
import { folder, manifest, unique, write } from "../support/repo.js";
import { box, echoServer, stackRepo } from "../support/stack.js";

const offline = { env: noEngine };
const read = (dir, name) => readFileSync(join(dir, name), "utf8");
const running = (command) => ({ test: { actions: [{ name: "t", invoke: { run: command } }] } });
const docker = async (...args) => (await execa("docker", args, { reject: false })).stdout;
/** Runs a script with mounts of its own. `te` is the CLI. */
const withMounts = (dir, script) =>
  execa("unshare", ["-rm", "sh", "-c", `te() { "${process.execPath}" "${bundle}" "$@"; }; ${script}`], {
    cwd: dir,
    reject: false,
    all: true,
  });

test("a second run may not take connection.emit, and an edit to it outlives down, as does what it replaced", async () => {
  const phases = { launch: { processes: { api: echoServer } }, connection: { emit: "mcp.json" } };
  const dir = folder({ ...manifest({ phases }), "mcp.json": "mine" });
  onTestFinished(() => testenv(dir, ["down"], offline));
  const { slot } = (await testenvJson(dir, ["up"], offline)).json;
  expect((await run(dir, [], offline)).phase("launch").error).toContain(`the run in slot ${slot} has its connection`);
  expect(JSON.parse(read(dir, "mcp.json")).slot).toBe(slot);
  write(dir, { "mcp.json": "edited" });
  expect((await testenv(dir, ["down"], offline)).all).toContain("mcp.json.before-testenv");
  expect([read(dir, "mcp.json"), read(dir, "mcp.json.before-testenv")]).toEqual(["edited", "mine"]);
  expect(readdirSync(dir).sort()).toEqual([".testenv", "mcp.json", "mcp.json.before-testenv"]);
});

test("outputs replace testenv's own earlier files, and no others", async () => {
  const dir = folder({ ...manifest(), "notes.md": "# mine\n" });
  const code = async (...args) => (await testenv(dir, args, offline)).exitCode;
  const twice = async (...args) => [await code(...args), await code(...args)];
  expect(await twice("run", "--output", "r.json", "--events", "events")).toEqual([0, 0]);
  for (const output of ["r.html", "r.xml", "r.md"])
    expect(await twice("report", "r.json", "--output", output)).toEqual([0, 0]);
  const before = [".testenv/manifest.yaml", "notes.md", "r.json"].map((name) => read(dir, name));
  for (const args of [
    ["run", "--output", ".testenv/manifest.yaml"],
    ["run", "--events", "notes.md"],
    ["run", "--events", "same", "--output", "same"],
    ["report", "r.json", "--output", "notes.md"],
    ["gate", "--result", "r.json", "--output", "r.json"],
  ]) {
    const { exitCode, stderr } = await testenv(dir, args, offline);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("would be lost")]);
  }
  expect([".testenv/manifest.yaml", "notes.md", "r.json"].map((name) => read(dir, name))).toEqual(before);
});

test("a command can make a socket in TMPDIR when the machine's has a long path", async () => {
  const tmp = join(folder({ [`${"t".repeat(60)}/x`]: "" }), "t".repeat(60));
  const listen = `node -e 'net.createServer().listen(process.argv[1], function () { process.exit(+!fs.existsSync(process.argv[1])) })'`;
  const dir = folder(manifest({ phases: running(`echo $TMPDIR > tmp; ${listen} $TMPDIR/${"s".repeat(45)}`) }));
  expect((await run(dir, [], { env: { ...noEngine, TMPDIR: tmp } })).exitCode).toBe(0);
  expect([existsSync(read(dir, "tmp").trim()), readdirSync(tmp)]).toEqual([false, ["x"]]);
});

test("a read-only checkout runs, and --output is written when the run's folder is full", async () => {
  const out = folder();
  const readOnly = `mount --bind . . && mount -o remount,ro,bind "$PWD" && cd "$PWD" && TMPDIR=${out} te run --output ${out}/a`;
  expect(await withMounts(folder(manifest()), readOnly)).toMatchObject({ exitCode: 0 });
  const filling = folder(manifest({ phases: running("cat /dev/zero > .testenv/runs/fill; true") }));
  const full = `mkdir .testenv/runs && mount -t tmpfs -o size=64k none .testenv/runs && te run --output ${out}/b`;
  expect((await withMounts(filling, full)).all).toContain("the result could not be written");
  expect(["a", "b"].map((name) => JSON.parse(read(out, name)).verdict)).toEqual(["pass", "pass"]);
});

test("with no room for a bind's copy, the advice names the bind", async () => {
  const dir = stackRepo(
    { services: { web: box("sleep 300", { volumes: ["./src:/src"] }) } },
    {
      files: { "src/big.js": "x" },
    },
  );
  const tmp = folder({ "bin/cp": '#!/bin/sh\nexec /bin/cp "$2/big.js" /dev/full\n' });
  const { all } = await testenv(dir, ["run"], { env: { TMPDIR: tmp, PATH: `${tmp}/bin:${process.env.PATH}` } });
  expect(all).toContain(`there is no room in ${tmp} for the run's copy of "./src"`);
});

test("down spares what the user made from the run's containers and images", async () => {
  const dir = stackRepo(
    { services: { web: { build: ".", command: "sleep 300" } } },
    {
      files: { Dockerfile: "FROM testbox:1\n" },
    },
  );
  const mine = unique("mine");
  const { project } = (await testenvJson(dir, ["up"])).json;
  onTestFinished(async () => {
    await docker("rm", "-f", `${mine}-1`, `${mine}-2`);
    await testenv(dir, ["down"]);
    await docker("rmi", mine, `${project}-web`);
  });
  await docker("commit", `${project}-web-1`, mine);
  await docker("create", "--name", `${mine}-1`, mine);
  await docker("create", "--name", `${mine}-2`, `${project}-web`, "true");
  expect(await testenv(dir, ["down"])).toMatchObject({ exitCode: 0 });
  const left = await docker("ps", "-a", "--format={{.Names}}", `--filter=name=${mine}`);
  expect(left.split("\n").sort()).toEqual([`${mine}-1`, `${mine}-2`]);
});
