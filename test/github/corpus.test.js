import { expect, test } from "vitest";
import { GitHubApi } from "../../src/github/api.js";
import { artifactCorpus, CORPUS_REQUESTS } from "../../src/github/artifacts/corpus.js";
import { baselineName } from "../../src/github/artifacts/names.js";
import { FORK, startGitHub, TOKEN } from "../support/github/server.js";
import { zipOf } from "../support/github/zip.js";

const lineage = { repo: "shop", manifest: ".testenv/manifest.yaml", profile: "default", params: {} };
const name = baselineName(lineage, "", "main");
const sha = (number) => `${number}`.padEnd(7, "a").padEnd(40, "0");

function resultOf(number, more) {
  const times = { startedAt: "2025-01-01T00:00:00Z", endedAt: "2025-01-01T00:00:01Z", totalDurationMs: 1000 };
  const fields = {
    resultVersion: "testenv/v1/result",
    verdict: "pass",
    runClass: "regression",
    phases: [],
    events: [],
  };
  return JSON.stringify({ ...lineage, ...times, ...fields, commit: sha(number), slot: `s${number}`, ...more });
}

/** A branch of numbered commits, each the parent of the next. */
async function startBranch() {
  const github = await startGitHub();
  let fault = () => undefined;
  github.intercept = (request) => {
    if (!request.path.endsWith("/commits")) return fault(request);
    const base = Number.parseInt(request.query.sha, 10);
    return { json: Array.from({ length: Math.min(100, base) }, (_, back) => ({ sha: sha(base - back) })) };
  };
  return {
    github,
    failWith: (answer) => {
      fault = answer;
    },
    store(number, { run, zip = zipOf("result.json", resultOf(number)), artifact } = {}) {
      return github.addArtifact(github.addRun({ head_sha: sha(number), ...run }), name, zip, artifact);
    },
    async read(base, { token = TOKEN, runId = 1 } = {}) {
      const api = new GitHubApi({ apiUrl: github.apiUrl, owner: "acme", repo: "shop", token }, CORPUS_REQUESTS);
      const reading = await artifactCorpus(api, { branch: "main", variant: "", runId }).read({
        lineage,
        base: sha(base),
      });
      expect(github.requests.length).toBeLessThanOrEqual(15);
      return { ...reading, slots: reading.results.map(({ slot }) => slot) };
    },
  };
}

test("reads the nearest ancestor that can be a baseline, and the newest result for its history", async () => {
  const { store, read } = await startBranch();
  for (const number of [1, 2, 6, 7]) store(number);
  store(3, { zip: zipOf("result.json", resultOf(3, { dirty: true })) });
  const reading = await read(4);
  expect(reading).toMatchObject({ slots: ["s3", "s2", "s7"], warnings: [], ancestry: [4, 3, 2, 1].map(sha) });
});

test("finds the base in a list of 250, and of 5,000, that is in no order of time", async () => {
  for (const length of [250, 5000]) {
    const { github, store, read } = await startBranch();
    const stored = Array.from({ length }, (_, index) => store(index + 1));
    const hidden = stored.toSorted((a, b) => a.id - b.id)[length / 2];
    const base = stored.indexOf(hidden) + 1;
    for (let other = 2; other < 20; other++) github.addRun({ head_sha: sha(base), workflow_id: other });
    const { slots, warnings } = await read(base);
    expect([slots[0], slots.length, warnings]).toEqual([`s${base}`, 2, []]);
  }
});

test.each([
  ["a fork's push", { head_repository: FORK }],
  ["a pull request from this repository's main", { event: "pull_request" }],
  ["pull_request_target", { event: "pull_request_target" }],
  ["workflow_run", { event: "workflow_run" }],
  ["another branch", { head_branch: "topic" }],
])("does not even download what %s uploaded", async (_, run) => {
  const { github, store, read } = await startBranch();
  const genuine = store(1);
  store(1, { run, zip: zipOf("result.json", resultOf(1, { slot: "forged" })) });
  expect((await read(1)).slots).toEqual(["s1"]);
  expect(github.downloads).toEqual([genuine]);
});

test("a flood of artifacts from forks does not push the base out of reach", async () => {
  const { store, read } = await startBranch();
  store(1, { artifact: { id: 20_500 } });
  for (let n = 0; n < 1000; n++)
    store(9, { run: { head_repository: FORK }, artifact: { id: 20_000 + n + (n >= 500) } });
  expect((await read(1)).slots).toEqual(["s1"]);
});

test("takes a re-run's latest attempt, and nothing of the present run", async () => {
  const { github, store, read } = await startBranch();
  store(1, { run: { run_attempt: 2 } });
  github.addArtifact(github.runs[0], `${name}-0a1b2c3d`, zipOf("result.json", resultOf(1, { slot: "again" })));
  const own = store(2);
  expect((await read(1, { runId: own.workflow_run.id })).slots).toEqual(["again"]);
});

const MIB = 2 ** 20;

test.each([
  ["it has expired", () => ({ artifact: { expired: true } })],
  ["its digest is not the one that GitHub recorded", () => ({ artifact: { digest: "sha256:00" } })],
  ["it is over the limit of 32 MiB", () => ({ artifact: { size_in_bytes: 33 * MIB } })],
  ["it is over the limit of 32 MiB", () => ({ zip: Buffer.alloc(33 * MIB), artifact: { size_in_bytes: 100 } })],
  ["its result.json is over the limit of 128 MiB", () => ({ zip: zipOf("result.json", "{}", 4000 * MIB) })],
  ["too many bytes in the stream", () => ({ zip: zipOf("result.json", Buffer.alloc(50 * MIB), 100) })],
  ["not a zip file", () => ({ zip: Buffer.from("<html>") })],
  ["invalid relative path", () => ({ zip: zipOf("../result.json", resultOf(2)) })],
  ["it holds no result.json", () => ({ zip: zipOf("other.json", resultOf(2)) })],
  ["result.json is not JSON", () => ({ zip: zipOf("result.json", "{") })],
  ["result.json is not a RunResult", () => ({ zip: zipOf("result.json", resultOf(2, { verdict: "great" })) })],
  ["it is not of the commit that its run was started for", () => ({ zip: zipOf("result.json", resultOf(1)) })],
])("passes over an artifact, saying: %s", async (why, damage) => {
  const { store, read } = await startBranch();
  store(1);
  const { id } = store(2, damage());
  const { slots, warnings } = await read(2);
  expect(slots).toEqual(["s1"]);
  expect(warnings).toEqual([expect.stringContaining(why)]);
  expect(warnings[0]).toContain(`the stored result of 2aaaaaa (artifact ${id}) was passed over: `);
});

test("keeps to its requests when every artifact is bad", async () => {
  const { store, read } = await startBranch();
  for (let number = 1; number <= 500; number++) store(number, { run: { run_attempt: 2 }, zip: Buffer.from("bad") });
  expect(await read(500)).toMatchObject({
    results: [],
    warnings: expect.arrayContaining([expect.stringContaining("passed over")]),
  });
});

test.each([
  ["a secondary rate limit", { status: 403, headers: { "retry-after": "0" }, json: {} }],
  ["a server error", { status: 502, json: {} }],
])("tries again after %s", async (_, answer) => {
  const { store, read, failWith } = await startBranch();
  store(1);
  const answers = [answer];
  failWith(() => answers.pop());
  expect(await read(1)).toMatchObject({ slots: ["s1"], warnings: [] });
});

test("does not wait for the hourly rate limit, and says so", async () => {
  const { github, read, failWith } = await startBranch();
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.round(Date.now() / 1000) + 1800}` };
  failWith(() => ({ status: 403, headers, json: {} }));
  const { warnings } = await read(1);
  expect(warnings).toEqual(["the stored results of main could not be read: the token's rate limit is used up"]);
  expect(github.requests.filter(({ path }) => path.endsWith("/artifacts"))).toHaveLength(1);
});
