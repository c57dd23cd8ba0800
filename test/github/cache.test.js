import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { ActionsCache } from "../../src/github/cache/index.js";
import { standInEnv } from "../support/github/runner.js";
import { startGitHub } from "../support/github/server.js";
import { folder, write } from "../support/repo.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A job's cache, which calls the real client. `close` resolves to what it logs. */
function jobOf(github, { event = "push", runId = 1, commit = "tip", ref = "refs/heads/main" } = {}) {
  const env = { ...standInEnv(github, { id: runId }, ref), RUNNER_TEMP: folder() };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const trigger = { event, runId, attempt: 1, branch: "main", sha: "tip" };
  const cache = new ActionsCache({ trigger, checkout: { commit }, signal: new AbortController().signal });
  return {
    save: (name, text) => cache.save(name, async (entry) => !write(entry, { text })),
    read: (...names) => cache.restore(names).then((it) => it && `${it.name}: ${readFileSync(join(it.folder, "text"))}`),
    async close() {
      const written = vi.spyOn(process.stdout, "write").mockReturnValue(true);
      await cache.close();
      const lines = written.mock.calls.map(([text]) => text).filter((text) => text.startsWith("cache: "));
      written.mockRestore();
      return lines.join("");
    },
  };
}

async function saved(github, options, text) {
  const job = jobOf(github, options);
  await job.save("it-a", text);
  return job.close();
}

test("the newest entry counts, one job of a run uploads it, and a change's never reaches main", async () => {
  const github = await startGitHub();
  expect(await saved(github, { runId: 1 }, "first")).toBe("cache: saved testenv-it-a-1.1\n");
  expect(await saved(github, { runId: 1 }, "shard")).toBe("cache: another job has saved testenv-it-a-1.1\n");
  await saved(github, { runId: 2 }, "second");
  const change = { event: "pull_request", ref: "refs/pull/7/merge" };
  await saved(github, { ...change, runId: 3 }, "the change's");
  for (const hazard of [{ event: "pull_request_target" }, { event: "workflow_run" }, { commit: "another" }])
    expect(await saved(github, { ...hazard, runId: 4 }, "poison")).toContain("nothing is saved under");

  expect(await jobOf(github).read("it-b", "it")).toBe("it-a: second");
  expect(await jobOf(github, change).read("it-a")).toBe("it-a: the change's");
});

test("an entry that is cut short is a miss and is replaced, and a refusal to save is only told", async () => {
  const github = await startGitHub();
  await saved(github, { runId: 1 }, "first");
  github.caches[0].bytes = github.caches[0].bytes.subarray(0, -20);
  const job = jobOf(github, { runId: 2 });
  expect(await job.read("it-a")).toBeUndefined();
  await job.save("it-a", "whole");
  expect(await job.close()).toContain("saved testenv-it-a-2.1");

  for (const [call, message] of [
    ["CreateCacheEntry", "cache write denied: the token is read-only"],
    ["FinalizeCacheEntryUpload", "the cache is full"],
  ]) {
    github.cacheTrouble = (asked) => asked === call && { json: { ok: false, message } };
    expect(await saved(github, { runId: call.length }, "lost")).toContain(message);
  }
});

test("a service that does not answer is given up once, and for the whole job", async () => {
  const github = await startGitHub();
  github.cacheTrouble = vi.fn(() => new Promise(() => {}));
  const job = jobOf(github);
  expect([await job.read("one"), await job.read("two")]).toEqual([undefined, undefined]);
  await job.save("one", "text");
  expect(await job.close()).toBe("cache: the job went on without it: it stood still for 15 s\n");
  expect(github.cacheTrouble.mock.calls.length).toBeLessThanOrEqual(1);
});
