import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareRuns, runManifest, validateManifest, validateRunResult } from "../../src/library/index.js";
import {
  cleanupTempDirs,
  createAction,
  createActionResult,
  createManifest,
  createProviderContext,
  createRunResult,
  createTempDir,
  waitFor,
  withTempDir,
} from "../../src/testing/index.js";
import { folder } from "../support/repo.js";
import { isRunning } from "../support/traces.js";

test("the factories make valid values, and take overrides", () => {
  const manifest = createManifest({ repo: "mine", phases: { setup: { steps: [{ run: "true" }] } } });
  expect(validateManifest(manifest)).toMatchObject({
    ok: true,
    data: { repo: "mine", phases: { test: { actions: [{ name: "example" }] } } },
  });
  const failed = createRunResult({ actions: [createActionResult({ status: "fail" })] });
  expect(validateRunResult(failed)).toMatchObject({ ok: true, data: { verdict: "fail" } });
  expect(compareRuns(failed, createRunResult()).tests).toMatchObject([{ class: "regression" }]);
});

test("runManifest runs an object, resolves for a failure and rejects for an invalid manifest", async () => {
  const events = [];
  const manifest = createManifest({ phases: { test: { actions: [createAction({ invoke: { run: "exit 1" } })] } } });
  const result = await runManifest(manifest, { src: folder(), onEvent: (event) => events.push(event) });
  expect([result.verdict, events]).toEqual(["fail", result.events]);
  await expect(runManifest(createManifest({ apiVersion: "v0" }))).rejects.toMatchObject({ name: "ManifestError" });
});

test("a provider's context works on real folders, and disposing of it ends what it started", async () => {
  const context = await createProviderContext({ manifest: { params: { who: "you" } } });
  const { exitCode } = await context.shell({ run: "echo {param.who} > {slot_data_path}/file" });
  const { pid } = await context.programs.start(context.program({ run: "sleep 1000" }), "ignore");
  expect([exitCode, statSync(join(context.place.data, "file")).size, isRunning(pid)]).toEqual([0, 4, true]);
  await context[Symbol.asyncDispose]();
  expect([existsSync(context.place.scratch), isRunning(pid)]).toEqual([false, false]);
});

test("temp folders go when their use ends, even by throwing, or at clean-up", async () => {
  let used;
  const throwing = withTempDir("toolkit-", (dir) => {
    used = dir;
    writeFileSync(join(dir, "file"), "");
    throw new Error("mine");
  });
  await expect(throwing).rejects.toThrow("mine");
  const kept = createTempDir();
  expect([existsSync(used), existsSync(kept)]).toEqual([false, true]);
  cleanupTempDirs();
  expect(existsSync(kept)).toBe(false);
});

test("waitFor returns the first truthy value, and times out on one that throws or hangs", async () => {
  let calls = 0;
  expect(await waitFor(() => ++calls >= 3 && "ready", { intervalMs: 1 })).toBe("ready");
  const refusing = () => Promise.reject(new Error("refused"));
  await expect(waitFor(refusing, { timeoutMs: 20, message: "no db" })).rejects.toThrow("no db (waited 20 ms): refused");
  await expect(waitFor(() => new Promise(() => {}), { timeoutMs: 20 })).rejects.toThrow("the condition did not hold");
});
