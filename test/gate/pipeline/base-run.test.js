import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { noEngine, testenv } from "../../support/cli.js";
import { leftovers } from "../../support/docker.js";
import { commit, folder, git, unique } from "../../support/repo.js";
import { failsAtFirst, gate, pullRequest, withActions } from "./project.js";

const ONCE = ["--retries", "0"];
const base = { ...withActions({ known: "cat nothing", B: "sh b" }), b: "true" };

test("a base with no result is run on the spot, and the repository is left as it was", async () => {
  const { dir, base: commit } = pullRequest(base, { b: "false" });
  const state = () => [git(dir, "worktree", "list"), git(dir, "status", "-sb"), readdirSync(join(dir, ".git"))];
  const before = state();
  const { classes, attempts, decision } = await gate(dir, ["--retries", "1"]);
  expect([classes, attempts]).toEqual([
    { known: "known-failure", B: "regression" },
    { known: 1, B: 2 },
  ]);
  expect(decision.baseline).toMatchObject({ commit, from: "base-run" });
  expect(state()).toEqual(before);
});

test.each([
  ["the default base", () => []],
  ["--base COMMIT", ({ base }) => ["--base", base]],
  ["--base origin/main", () => ["--base", "origin/main"]],
])("a depth-1 checkout fetches %s", async (_, args) => {
  const origin = pullRequest(base, { other: "" });
  commit(origin.dir, { b: "false" });
  git(origin.dir, "switch", "-q", "main");
  commit(origin.dir, { b: "false" });
  const dir = folder();
  git(dir, "clone", "-q", "--depth=1", "--branch=change", `file://${origin.dir}`, ".");
  const { classes, decision } = await gate(dir, [...ONCE, ...args(origin)]);
  expect([classes, decision.baseline.commit]).toEqual([{ known: "known-failure", B: "regression" }, origin.base]);
});

test("the base's checkout has its submodules, can be cloned, and holds the manifest in a subfolder", async () => {
  const library = folder();
  commit(library, { version: "1" });
  const dir = folder();
  commit(dir);
  git(dir, "-c", "protocol.file.allow=always", "submodule", "-q", "add", library, "library");
  const setup = { steps: [{ run: "git clone -q {src}/.. {workdir} && cp {src}/../library/version {workdir}" }] };
  const [manifest] = Object.values(withActions({ known: "cat version; false" }, { phases: { setup } }));
  commit(dir, { "api/.testenv/manifest.yaml": manifest });
  git(dir, "switch", "-qc", "change");
  commit(dir);
  expect((await gate(join(dir, "api"), ONCE)).classes).toEqual({ known: "known-failure" });
});

test("when every test passes, the base is run only to enforce removed: block", async () => {
  const deleting = (removed) =>
    pullRequest(withActions({ A: "true", B: "true" }, { gate: { removed } }), withActions({ A: "true" }));
  const [warned, blocked] = await Promise.all(["warn", "block"].map((removed) => gate(deleting(removed).dir)));
  expect([warned.exitCode, warned.result.baseRun]).toEqual([0, undefined]);
  expect([blocked.exitCode, blocked.classes.B]).toEqual([1, "removed"]);
});

test("removed: block holds across shards", async () => {
  const settings = { gate: { removed: "block" } };
  const { dir } = pullRequest(
    withActions({ A: "true", B: "true", C: "true" }, settings),
    withActions({ A: "true", C: "true" }, settings),
  );
  const shards = await Promise.all(["1/2", "2/2"].map((shard) => gate(dir, ["--shard", shard])));
  const { exitCode, classes, result } = await gate(
    dir,
    shards.flatMap(({ output }) => ["--result", output]),
  );
  // Or an ancestor's result would be asked about tests that the base no longer has.
  expect(result.baseRun.complete).toBe(true);
  expect([exitCode, classes]).toEqual([1, { A: "pass", B: "removed", C: "pass" }]);
});

test("a flake in the base run does not excuse a real break", async () => {
  const { dir } = pullRequest({ ...withActions({ A: "sh a" }), a: failsAtFirst(1) }, { a: "false" });
  expect((await gate(dir, ["--retries", "1"])).classes).toEqual({ A: "regression" });
});

test("a base run that fails before its tests excuses nothing", async () => {
  const setup = { steps: [{ run: "cat needed" }] };
  const { dir } = pullRequest(withActions({ A: "false" }, { phases: { setup } }), { needed: "" });
  const { classes, decision } = await gate(dir, ONCE);
  expect(classes).toEqual({ A: "new-failure" });
  expect(decision.warnings[0]).toMatch(/excuses nothing: it did not get through its tests/);
});

test("a variable that leads into the repository leads into the base's checkout", async () => {
  const { dir } = pullRequest({ ...withActions({ A: 'sh "$WORKSPACE/a"' }), a: "true" }, { a: "false" });
  expect((await gate(dir, ONCE, { WORKSPACE: dir })).classes).toEqual({ A: "regression" });
});

test("a server that the run did not start may run the change, so it excuses nothing", async () => {
  const server = createServer((_, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const actions = [
    { name: "outside", invoke: { http: `http://127.0.0.1:${server.address().port}/` } },
    { name: "known", invoke: { run: "false" } },
  ];
  const { dir } = pullRequest(withActions({}, { phases: { test: { actions } } }));
  const { classes, decision } = await gate(dir, ONCE);
  expect(classes).toEqual({ outside: "new-failure", known: "known-failure" });
  expect(decision.warnings[0]).toContain('does not excuse "outside"');
});

test("a row whose name holds a secret is found on the base, and doubted there like any other", async () => {
  const server = createServer((_, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const KEY = "declared9f8e7d6c5b4a";
  const each = [{ token: KEY }];
  const actions = [
    { name: "outside", each, invoke: { http: `http://127.0.0.1:${server.address().port}/{row.token}` } },
    { name: "known", each, invoke: { run: "false {row.token}" } },
  ];
  const { dir } = pullRequest(withActions({}, { requires: { secrets: ["KEY"] }, phases: { test: { actions } } }));
  const { classes } = await gate(dir, [...ONCE, "--only", "outside", "--only", "known"], { KEY });
  expect(Object.values(classes)).toEqual(["new-failure", "known-failure"]);
});

test("a program that an earlier step built from the change does not pass for an outage", async () => {
  const [program, corpus] = [join(folder(), "app"), folder()];
  const dir = folder();
  const build = () => copyFileSync(join(dir, "app.sh"), program);
  commit(dir, { ...withActions({ A: `sh '${program}'` }), "app.sh": "true" });
  build();
  await gate(dir, ["--corpus", corpus]);
  git(dir, "switch", "-qc", "change");
  commit(dir, { "app.sh": "false" });
  build();
  const { exitCode, decision } = await gate(dir, [...ONCE, "--corpus", corpus]);
  expect([exitCode, decision.tests[0].class]).toEqual([1, "regression"]);
  expect(decision.warnings[0]).toContain(`the program ${program} was written after this change`);
});

test("a base that fails since it was stored excuses a change to source, except under outage: block", async () => {
  const decided = async (settings) => {
    const [deployed, corpus, dir] = [join(folder(), "deployed"), folder(), folder()];
    writeFileSync(deployed, "up");
    commit(dir, { ...withActions({ A: `grep -q up '${deployed}'` }, { gate: settings }), "app.js": "1" });
    await gate(dir, ["--corpus", corpus]);
    git(dir, "switch", "-qc", "change");
    commit(dir, { "app.js": "2" });
    writeFileSync(deployed, "down");
    return (await gate(dir, [...ONCE, "--corpus", corpus])).decision.tests[0];
  };
  const [byDefault, strict] = await Promise.all([{}, { outage: "block" }].map(decided));
  expect([byDefault.class, strict.class]).toEqual(["known-failure", "regression"]);
  expect(strict.reason).toContain("an outage, or both runs use something built or deployed from this change");
});

test("with no stored result, a server in the working tree keeps the base from excusing", async () => {
  const { dir } = pullRequest({ ...withActions({ A: "false" }), "app.js": "1" }, { "app.js": "2" });
  const server = spawn(process.execPath, ["-e", "net.createServer().listen(0, '127.0.0.1', () => console.log())"], {
    cwd: dir,
  });
  onTestFinished(() => server.kill());
  await once(server.stdout, "data");
  const { classes, decision } = await gate(dir, ONCE);
  expect(classes).toEqual({ A: "new-failure" });
  expect(decision.warnings[0]).toContain(`process ${server.pid} is a server`);
});

test("a secret that only the change declares is redacted in the base run", async () => {
  const actions = { A: "echo $NEW_TOKEN; false" };
  const { dir } = pullRequest(withActions(actions), withActions(actions, { requires: { secrets: ["NEW_TOKEN"] } }));
  const { result } = await gate(dir, ONCE, { NEW_TOKEN: "token-0123456789abcdef" });
  expect(JSON.stringify(result.baseRun)).toContain("NEW_TOKEN");
  expect(JSON.stringify(result)).not.toContain("0123456789abcdef");
});

test("each shard runs the base's actions of the same names, and hands them on in its result", async () => {
  const { dir } = pullRequest(
    withActions({ "known *": "false", fine: "true" }),
    withActions({ added: "true", "known *": "false", fine: "true" }),
  );
  const shards = await Promise.all(["1/2", "2/2"].map((shard) => gate(dir, [...ONCE, "--shard", shard])));
  expect(shards.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  const merged = await gate(dir, ["--result", ...shards.map(({ output }) => output)]);
  expect([merged.exitCode, merged.classes["known *"], merged.result.shard]).toEqual([0, "known-failure", undefined]);
});

test.each(["SIGINT", "SIGKILL"])("%s in the base run leaves no checkout", async (signal) => {
  const where = join(folder(), "where");
  const { dir } = pullRequest({ ...withActions({ A: "sh a" }), a: `pwd > '${where}'; sleep 60` }, { a: "false" });
  const child = testenv(dir, ["gate"], { env: noEngine });
  await expect.poll(() => existsSync(where) && readFileSync(where, "utf8")).toMatch(/\n$/);
  const checkout = readFileSync(where, "utf8").trim();
  expect(existsSync(checkout)).toBe(true);
  child.kill(signal);
  expect((await child).exitCode).toBe(signal === "SIGINT" ? 130 : undefined);
  await expect.poll(() => existsSync(checkout)).toBe(false);
});

const OLD = "1971-01-01T00:00:00Z";

test.each([
  [{ compose: "compose.yaml" }, "known-failure", undefined],
  [{ compose: "compose.yaml" }, "new-failure", OLD],
  [{ provisioner: "docker compose up -d" }, "new-failure", OLD],
])(
  "with %j, a failure is %s when the base commit is dated %s and its image is not built",
  async (launch, expected, date) => {
    const repo = unique("gated");
    const compose = { services: { box: { image: "testbox:1", command: ["sleep", "600"], network_mode: "none" } } };
    vi.stubEnv("GIT_COMMITTER_DATE", date);
    const { dir } = pullRequest({
      "compose.yaml": compose,
      ...withActions({ A: "false" }, { repo, phases: { launch } }),
    });
    vi.unstubAllEnvs();
    const gated = await gate(dir, ONCE, { DOCKER_HOST: process.env.DOCKER_HOST });
    expect(gated.classes).toEqual({ A: expected });
    expect(gated.stderr.includes("the image testbox:1, which it did not build")).toBe(date !== undefined);
    expect(await leftovers(repo)).toEqual([]);
  },
);
