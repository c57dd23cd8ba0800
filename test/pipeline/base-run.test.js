import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noEngine, testenv } from "../support/cli.js";
import { leftovers } from "../support/docker.js";
import { commit, folder, git, unique } from "../support/repo.js";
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

test("on Docker, the base run excuses only when its images are no newer than its commit", async () => {
  const repo = unique("gated");
  const files = {
    "compose.yaml": { services: { box: { image: "testbox:1", command: ["sleep", "600"] } } },
    ...withActions({ A: "false" }, { repo, phases: { launch: { compose: "compose.yaml" } } }),
  };
  const env = { DOCKER_HOST: process.env.DOCKER_HOST };
  const recent = pullRequest(files).dir;
  const old = folder();
  commit(old, files);
  process.env.GIT_COMMITTER_DATE = "1971-01-01T00:00:00Z";
  git(old, "commit", "-q", "--amend", "--no-edit");
  delete process.env.GIT_COMMITTER_DATE;
  git(old, "switch", "-qc", "change");
  commit(old);

  const [trusted, distrusted] = await Promise.all([recent, old].map((dir) => gate(dir, ONCE, env)));
  expect([trusted.classes, distrusted.classes]).toEqual([{ A: "known-failure" }, { A: "new-failure" }]);
  expect(distrusted.decision.warnings[0]).toContain("the image testbox:1, which it did not build");
  expect(await leftovers(repo)).toEqual([]);
});
