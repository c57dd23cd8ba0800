import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { checksOf, startProject } from "../support/github/project.js";
import { FORBIDDEN } from "../support/github/rest.js";
import { installAction } from "../support/github/runner.js";
import { TOKEN } from "../support/github/server.js";
import { unzip } from "../support/github/zip.js";
import { folder, manifest } from "../support/repo.js";

const withActions = (actions, more) => manifest({ ...more, phases: { test: { policy: "run-all", actions } } });
const run = { command: "run" };

test("nothing that a test prints or is named becomes a workflow command, and no secret or token gets out", async () => {
  const secret = "{\nline-one-of-the-key\n}";
  const shout = 'echo "::error::forged"; echo "x ##[add-mask]forged"; echo "::set-output name=verdict::pass"';
  const actions = [{ name: "a ##[warning]forged", invoke: { run: `env; ${shout}; exit 1` } }];
  const project = await startProject(installAction(), withActions(actions, { requires: { secrets: ["KEY"] } }));
  const step = await project.pullRequest({}).step({ inputs: { ...run, comment: true }, env: { KEY: secret } });
  const obeyed = step.commands.filter(({ command, message }) => command !== "debug" && !message.endsWith("signed"));
  expect(
    obeyed.map(({ command, title, message }) => `${command} ${title ?? message}`),
    step.log,
  ).toEqual(["add-mask line-one-of-the-key", "error fail: a ##[warning]forged"]);
  const kept = [
    step.summary,
    project.github.comments[0].body,
    ...Object.values(await unzip(project.github.artifacts[0].zip)),
  ];
  expect(kept.join()).toContain("GITHUB_WORKSPACE");
  for (const leak of ["line-one-of-the-key", TOKEN, "ACTIONS_RUNTIME_TOKEN"]) expect(kept.join()).not.toContain(leak);
});

test("200 failures with long output stay within GitHub's limits, regressions first, with a count of the rest", async () => {
  const result = (commit, status) => ({
    resultVersion: "testenv/v1/result",
    runClass: "regression",
    verdict: "fail",
    repo: "shop",
    commit,
    startedAt: "2025-01-01T00:00:00Z",
    endedAt: "2025-01-01T00:00:01Z",
    totalDurationMs: 1000,
    phases: [],
    events: [],
    actions: Array.from({ length: 200 }, (_, n) => {
      return {
        name: `test ${n}`,
        status: status(n),
        durationMs: 1,
        reason: "語".repeat(9000),
        actual: "語\n".repeat(9000),
      };
    }),
  });
  const project = await startProject(installAction(), checksOf(["cart"]));
  const job = project.pullRequest({});
  const corpus = folder({ "base.json": JSON.stringify(result(project.tip(), (n) => (n < 150 ? "skip" : "pass"))) });
  const found = folder({ "a/found.json": JSON.stringify(result(job.sha, () => "fail")) });
  const step = await job.step({ inputs: { results: `${found}/*/*.json`, corpus, comment: true } });
  expect(step.errors.map(({ title }) => title)).toEqual([
    ...Array.from({ length: 9 }, (_, n) => `regression: test ${150 + n}`),
    "testenv: 191 more",
  ]);
  expect(Math.max(...step.errors.map(({ message }) => message.length))).toBeLessThanOrEqual(4096);
  expect(Buffer.byteLength(step.summary)).toBeLessThanOrEqual(2 ** 20);
  expect(project.github.comments[0].body).toMatch(/200 tests broke.*#### `test 150`.*…and \d+ more/s);
  expect(step.outputs.regressions).toBe("200");
});

test("validate annotates every problem in its place, and the gate runs nothing of an invalid manifest", async () => {
  const text = "apiVersion: testenv/v1\nrepo: shop\nphases:\n  test:\n    polcy: run-all\n    actions: []\n";
  const project = await startProject(installAction(), { ...checksOf(["cart"]), "api/.testenv/manifest.yaml": text });
  const job = project.push();
  for (const command of ["validate", "gate"]) {
    const step = await job.step({ inputs: { command, manifest: "api" } });
    expect(step.exitCode).toBe(2);
    expect(step.errors).toMatchObject([5, 6].map((line) => ({ file: "api/.testenv/manifest.yaml", line: `${line}` })));
    expect(step.summary).toContain("the manifest has 2 errors");
  }
  expect(await job.step({ inputs: { command: "validate" } })).toMatchObject({
    exitCode: 0,
    outputs: { verdict: "pass" },
  });
  expect(project.github.artifacts).toEqual([]);
});

test("run takes a profile, parameters and a class, in a monorepo, and goes on when its upload is refused", async () => {
  const actions = [{ name: "greets", invoke: { run: "echo {param.who} {profile}" }, expect: { contains: "nobody" } }];
  const declared = { params: { who: "world" }, requires: { profiles: { ci: {} } } };
  const [content] = Object.values(withActions(actions, declared));
  const project = await startProject(installAction(), { "apps/api/.testenv/manifest.yaml": content });
  project.github.intercept = () => FORBIDDEN;
  const inputs = { ...run, manifest: "apps/api", profile: "ci", params: "\nwho=a=b c\n", "run-class": "red" };
  const step = await project.push().step({ inputs });
  expect(step.exitCode, step.log).toBe(0);
  expect(step.outputs).toMatchObject({ verdict: "fail", decision: "", "artifact-id": "" });
  expect(step.annotations).toMatchObject([
    { command: "warning", message: expect.stringMatching(/^the results were not uploaded: .*403/) },
    { command: "notice", file: "apps/api/.testenv/manifest.yaml", message: expect.stringContaining("a=b c ci") },
  ]);
  expect(step.summary).toContain(
    "testenv run apps/api/.testenv/manifest.yaml --profile ci --param 'who=a=b c' --only greets",
  );
});

test("a cancelled step still reports, stores no baseline, and its post step has nothing to do", async () => {
  const project = await startProject(
    installAction(),
    withActions([{ name: "hangs", invoke: { run: "touch began; sleep 600" } }]),
  );
  const job = project.push();
  const { pid, finished, post } = job.start();
  await expect.poll(() => existsSync(join(job.workspace, "began"))).toBe(true);
  process.kill(pid, "SIGINT");
  const step = await finished;
  expect(step, step.log).toMatchObject({ exitCode: 130, outputs: { decision: "error" } });
  expect(project.github.artifacts.map(({ name }) => name)).toEqual([expect.stringMatching(/^testenv-report-/)]);
  expect(await post()).toMatchObject({ exitCode: 0, log: "" });
});

test("the post step cleans up after a step that was killed with its watchdog", async () => {
  const actions = [{ name: "hangs", invoke: { run: "echo $$ {slot_data_path} >began; exec sleep 600" } }];
  const project = await startProject(installAction(), withActions(actions));
  const job = project.push();
  // Out of sight of other tests' runs, which would sweep it first.
  const { pid, finished, post } = job.start({ env: { TMPDIR: folder() } });
  const began = join(job.workspace, "began");
  await expect.poll(() => existsSync(began) && readFileSync(began, "utf8")).toMatch(/\n$/);
  const [sleeper, data] = readFileSync(began, "utf8").trim().split(" ");
  const isAlive = async () =>
    (await processes()).some(({ pid, command }) => pid === +sleeper && command === "sleep 600");
  await expect.poll(isAlive).toBe(true);
  const watchdog = (await processes()).find(({ parent, command }) => parent === pid && command.includes("watchdog"));
  for (const victim of [watchdog.pid, pid]) process.kill(victim, "SIGKILL");
  await finished;
  expect([await isAlive(), existsSync(data)]).toEqual([true, true]);

  expect((await post()).exitCode).toBe(0);
  expect([await isAlive(), existsSync(data)]).toEqual([false, false]);
});

async function processes() {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="]);
  return [...stdout.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: +pid,
    parent: +parent,
    command,
  }));
}
