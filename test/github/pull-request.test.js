import { existsSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { checksOf, startProject } from "../support/github/project.js";
import { FORBIDDEN } from "../support/github/rest.js";
import { installAction } from "../support/github/runner.js";
import { FORK } from "../support/github/server.js";
import { unzip, zipOf } from "../support/github/zip.js";

const comment = { inputs: { comment: true } };

describe("a repository whose main branch has one old failure", () => {
  let project;
  let github;
  let main;
  let pushed;

  beforeAll(async () => {
    const cleanups = [];
    const options = { cleanup: (undo) => cleanups.push(undo) };
    project = await startProject(installAction(options), { ...checksOf(["cart", "old", "pay"]), old: "bad" }, options);
    github = project.github;
    main = project.push();
    pushed = await main.step({ inputs: { "retention-days": 5 } });
    return () => Promise.all(cleanups.map((undo) => undo()));
  });

  test("a push on main stores a baseline and a report, although a test fails", async () => {
    expect(pushed.outputs, pushed.log).toMatchObject({ verdict: "fail", decision: "block", regressions: "1" });
    const [[baseline], [report]] = ["testenv-baseline-", "testenv-report-"].map((name) =>
      github.artifactsOf(main.run, name),
    );
    expect(Object.keys(await unzip(baseline.zip))).toEqual(["result.json"]);
    const files = await unzip(report.zip);
    expect(Object.keys(files)).toEqual(expect.arrayContaining(["result.json", "decision.json", "report.html"]));
    expect(Object.keys(files)).toContain(JSON.parse(files["result.json"]).actions[1].evidenceRef);
    expect(pushed.outputs["artifact-id"]).toBe(`${report.id}`);
    expect(readFileSync(pushed.outputs["result-path"], "utf8")).toBe(files["result.json"]);
    expect(Math.round((Date.parse(baseline.expires_at) - Date.now()) / 86_400_000)).toBe(5);
  });

  test("a clean pull request passes, from the stored result and without its evidence", async () => {
    const job = project.pullRequest({ README: "words" });
    const step = await job.step(comment);
    expect(step.exitCode, step.log).toBe(0);
    expect(step.outputs).toMatchObject({ verdict: "fail", decision: "pass", regressions: "0" });
    expect(step.annotations).toMatchObject([{ command: "notice", title: "known-failure: old" }]);
    expect(step.summary).toContain(`compared with the base \`${main.sha.slice(0, 7)}\``);
    expect(github.downloads).toEqual(github.artifactsOf(main.run, "testenv-baseline-"));
    expect(github.artifactsOf(job.run, "testenv-baseline-")).toEqual([]);
    expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining(step.summary)]);
  });

  test("one that fixes a test and breaks another is blocked, on the manifest's line and in the same comment", async () => {
    const planted = { id: 99, user: { id: 5, type: "User" }, body: github.comments[0].body };
    github.comments.unshift(
      ...Array.from({ length: 120 }, (_, n) => ({ id: 200 + n, body: "chat", user: null })),
      planted,
    );
    const job = project.pullRequest({ old: "ok", pay: "declined" });
    const step = await job.step(comment);
    expect(step.exitCode, step.log).toBe(1);
    expect(step.outputs).toMatchObject({ decision: "block", regressions: "1" });
    const lines = readFileSync(`${job.workspace}/.testenv/manifest.yaml`, "utf8").split("\n");
    const line = `${lines.findIndex((text) => text.includes("name: pay")) + 1}`;
    expect(step.errors).toMatchObject([{ title: "regression: pay", file: ".testenv/manifest.yaml", line }]);
    expect(step.errors[0].message).toMatch(/expected: .*ok.*actual: .*declined/s);
    expect(step.summary).toContain("testenv run --only pay");
    expect(github.comments.filter(({ user }) => user?.type === "Bot")).toMatchObject([
      { id: 1, body: expect.stringContaining("1 test broke") },
    ]);
    expect(planted.body).toContain("broke nothing");
  });

  test("with a read-only token the decision, annotations and summary are the same", async () => {
    github.intercept = ({ method }) => (["POST", "PATCH"].includes(method) ? FORBIDDEN : undefined);
    const step = await project.pullRequest({ pay: "declined" }, { repo: FORK }).step(comment);
    github.intercept = () => undefined;
    expect(step.exitCode, step.log).toBe(1);
    expect(step.outputs).toMatchObject({ decision: "block", regressions: "1" });
    expect(step.errors).toMatchObject([{ title: "regression: pay" }]);
    expect(step.summary).toContain("1 test broke");
    expect(step.warnings).toMatchObject([{ message: expect.stringContaining("a fork has a read-only token") }]);
  });

  test("a fork's branch named main, in which everything fails, is never a baseline", async () => {
    const [genuine] = github.artifactsOf(main.run, "testenv-baseline-");
    const attack = project.pullRequest({ cart: "bad", pay: "bad" }, { repo: FORK, name: "main" });
    const stored = JSON.parse(readFileSync((await attack.step()).outputs["result-path"], "utf8"));
    const forged = zipOf(
      "result.json",
      JSON.stringify({ ...stored, commit: main.sha, endedAt: "2099-01-01T00:00:00Z" }),
    );
    github.addArtifact({ ...attack.run, head_sha: main.sha }, genuine.name, forged);
    const step = await project.pullRequest({ pay: "bad" }).step();
    expect(step.errors, step.log).toMatchObject([{ title: "regression: pay" }]);
  });

  test("when main breaks a test later, a pull request is judged against the base that was tested", async () => {
    const before = project.pullRequest({ cart: "bad" });
    const broke = await project.push({ cart: "bad" }).step();
    expect(broke.errors, broke.log).toMatchObject([{ title: "regression: cart" }]);
    // The event's base.sha is stale here: only the merge commit tells that the new main was tested.
    const after = project.pullRequest({ README: "words" }, { from: main.sha });
    const [early, late] = await Promise.all([before.step(), after.step()]);
    expect(early.errors, early.log).toMatchObject([{ title: "regression: cart" }]);
    expect(late.outputs.decision, late.log).toBe("pass");
  });
});

test("with no stored result and no artifact service, the base is run on the spot and the step goes on", async () => {
  const project = await startProject(installAction(), { ...checksOf(["cart", "old"]), old: "bad" });
  project.github.intercept = () => FORBIDDEN;
  const step = await project.pullRequest({ README: "words" }).step({ env: { ACTIONS_RUNTIME_TOKEN: "" } });
  expect(step.exitCode, step.log).toBe(0);
  expect(step.summary).toContain("compared with a fresh run of the base");
  expect(step.outputs["artifact-id"]).toBe("");
  expect(existsSync(step.outputs["result-path"])).toBe(true);
  expect(step.warnings.map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      "the results were not uploaded: this runner has no artifact service",
      "the stored results of main could not be read: GitHub answered 403. Add `actions: read` to the workflow's permissions",
    ]),
  );
});

test("matrix legs and a re-run share no artifact name, history or comment, and the latest attempt counts", async () => {
  const files = checksOf(["cart"]);
  files[".testenv/manifest.yaml"].phases.test.actions[0].invoke.run = 'echo "$ANSWER"';
  // Run on the spot, the base would get the same answer.
  files[".testenv/manifest.yaml"].gate = { baseRun: false };
  const project = await startProject(installAction(), files);
  const leg = (job, node, ANSWER) => job.step({ matrix: { node }, env: { ANSWER }, inputs: { comment: true } });
  const main = project.push();
  await Promise.all([leg(main, 20, "bad"), leg(main, 24, "bad")]);
  main.run.run_attempt = 2;
  await leg(main, 24, "ok");

  const pull = project.pullRequest({ README: "words" });
  const [old, current] = await Promise.all([leg(pull, 20, "bad"), leg(pull, 24, "bad")]);
  expect([old.outputs.decision, current.outputs.decision], current.log).toEqual(["pass", "block"]);
  expect(project.github.conflicts).toBe(0);
  expect(project.github.comments.map(({ body }) => /node=\d+/.exec(body)[0]).sort()).toEqual(["node=20", "node=24"]);
});
