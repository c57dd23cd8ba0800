import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, pullRequest, withActions, writeJson } from "../gate/pipeline/project.js";
import { written } from "../gate/results.js";
import { testenv } from "../support/cli.js";
import { folder, write } from "../support/repo.js";

test("a gate's result is rendered with its decision and evidence, in the format that the name asks for", async () => {
  const { dir } = pullRequest({ ...withActions({ A: "sh a" }), a: "true" }, { a: "echo the evidence; false" });
  const { output } = await gate(dir, ["--retries", "0"]);
  const [page, junit, markdown] = await Promise.all(
    ["page.html", "out/junit.xml", "summary.md"].map(async (name) => {
      await testenv(dir, ["report", output, "--output", name]);
      return readFileSync(join(dir, name), "utf8");
    }),
  );
  expect(page).toContain("<h1>testenv blocked this change: 1 test broke</h1>");
  expect(page).toMatch(/evidence\/a\.txt<\/code><\/summary><pre>\nthe evidence/);
  expect(junit).toContain('failures="1"');
  expect(markdown).toContain("1 regression");
});

test("--corpus adds the decision, and nothing is written over the result", async () => {
  const dir = writeJson(folder(), {
    "pr.json": written("pr", { A: "fail" }),
    "corpus/1.json": written("base", { A: "fail" }),
  });
  const [judged, refused] = await Promise.all([
    testenv(dir, ["report", "pr.json", "--corpus", "corpus", "--base", "base"]),
    testenv(dir, ["report", "pr.json", "--output", "./pr.json"]),
  ]);
  expect(judged.stdout).toContain("1 known failure");
  expect([refused.exitCode, JSON.parse(readFileSync(join(dir, "pr.json"), "utf8")).commit]).toEqual([2, "pr"]);
});

test("a result cannot pull a file from outside its folder into the page", async () => {
  const artifacts = ["../private", "link", ".env", "kept.txt"];
  const dir = writeJson(folder(), { "run/result.json": written("pr", { A: { status: "fail", artifacts } }) });
  write(dir, { private: "not yours", "run/.env": "not yours", "run/kept.txt": "all yours" });
  symlinkSync("../private", join(dir, "run/link"));
  const { stdout } = await testenv(dir, ["report", "run"]);
  expect([stdout.includes("all yours"), stdout.includes("not yours")]).toEqual([true, false]);
});
