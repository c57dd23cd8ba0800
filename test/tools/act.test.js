import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";

/**
 * act dials public addresses as it starts, and its API address defaults to the real one. So it only ever runs in a
 * network namespace that holds nothing but loopback, together with the stand-in.
 */
async function underAct(scenario) {
  const asRoot = process.getuid() === 0 ? [] : ["--map-root-user"];
  const driver = [process.execPath, join(import.meta.dirname, "act-scenarios.js"), scenario];
  const { stdout } = await execa("unshare", [
    "--net",
    ...asRoot,
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
    ...driver,
  ]);
  return JSON.parse(stdout);
}

test("under act the Action stores a baseline on main, passes a clean pull request and blocks a breaking one", async () => {
  const { push, clean, breaking, artifacts } = await underAct("action");
  expect(push.log).toContain("OUTPUTS block 1");
  expect(artifacts).toContainEqual(expect.stringMatching(/^testenv-baseline-/));
  expect(clean.exitCode, clean.log).toBe(0);
  expect(clean.log).toMatch(/OUTPUTS pass 0.*Success - Post /s);
  expect(clean.log).toContain("compared with the base `");
  expect(breaking.exitCode).toBe(1);
  expect(breaking.log).toMatch(/regression%3A cart|regression: cart/);
  expect(breaking.log).toContain("OUTPUTS block 1");
});

test("the reusable gate hands its shards the set-up script, login and secrets, and one last job judges them", async () => {
  const { push, breaking, fork, artifacts, comments, logins } = await underAct("gate");
  expect(push.exitCode, push.log).toBe(0);
  expect(push.log).toContain("OUTPUTS pass 0");
  expect([logins, push.keptLogin]).toEqual([["robot:registry-pass"], false]);
  expect(artifacts.filter((name) => name.startsWith("testenv-baseline-"))).toHaveLength(1);
  expect(artifacts.filter((name) => name.startsWith("testenv-shard-"))).toHaveLength(6);
  expect(breaking.exitCode).toBe(1);
  expect(comments, breaking.log).toEqual([
    expect.stringMatching(/1 test broke.*compared with the base `.*`cart` · regression/s),
  ]);
  expect(fork.exitCode).toBe(1);
  expect(fork.log).toContain("refuses to run a fork's code");
  expect(fork.log).not.toContain("Main Set up\n");
});
