import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { gate, pullRequest } from "../gate/pipeline/project.js";
import { noEngine, testenv, testenvJson } from "../support/cli.js";
import { folder, manifest, write } from "../support/repo.js";
import { app } from "./suite.js";

const MANIFEST = ".testenv/manifest.yaml";
const including = (more) => ({
  [MANIFEST]: { apiVersion: "testenv/v1", repo: "tables", ...more, phases: { test: { include: "api/*.yaml" } } },
});
const doubling = {
  ...including({ gate: { attempts: 1, repeatBudget: 0 } }),
  "api/double.yaml":
    '- { name: doubles, each: api/rows.csv, invoke: { run: "sh double {row.n}" }, expect: { equals: {row.twice} } }',
  "api/rows.csv": "n,twice\n1,2\n2,5\n3,6\n4,8\n",
  double: "echo $(($1 * 2))",
};

test("the gate knows each row through a reordering, and blames only the one that broke", async () => {
  const { dir } = pullRequest(doubling, {
    "api/rows.csv": "n,twice\n9,18\n3,6\n2,5\n1,2\n",
    double: "[ $1 = 3 ] && echo 0 || echo $(($1 * 2))",
  });
  const { classes, exitCode, result } = await gate(dir);
  expect([exitCode, classes]).toMatchObject([
    1,
    { "doubles > n=3": "regression", "doubles > n=2": "known-failure", "doubles > n=4": "removed" },
  ]);
  expect(classes["doubles > n=1"] ?? "pass").toBe("pass");
  expect(result.actions[1].source).toMatchObject({ file: "api/rows.csv", line: 3 });
});

test("a change that edits only the manifest and its rows can quarantine a table, and one that names code as rows cannot", async () => {
  const quarantined = including({ gate: { attempts: 1, quarantine: [{ test: "doubles", reason: "wrong" }] } });
  const change = { ...quarantined, "api/rows.csv": "n,twice\n1,3\n" };
  const settings = {
    "settings.json": '[{"n": 2}]',
    "api/more.yaml": '- { name: m, each: settings.json, invoke: { run: "echo {row.n}" } }',
  };
  const gated = await Promise.all([
    gate(pullRequest(doubling, change).dir),
    gate(pullRequest({ ...doubling, "settings.json": '[{"n": 1}]' }, { ...change, ...settings }).dir),
  ]);
  expect(gated.map(({ classes }) => classes["doubles > n=1"])).toEqual(["quarantined", "regression"]);
});

test("an included file that is not committed yet is not given to the base, which would excuse its tests", async () => {
  const { dir } = pullRequest(doubling, { other: "changed" });
  write(dir, { "api/new.yaml": "- { name: new, invoke: { run: exit 1 } }" });
  const earlier = new Date(Date.now() - 60_000);
  utimesSync(join(dir, "api/new.yaml"), earlier, earlier);
  const { decision } = await gate(dir);
  expect(decision.tests.filter(({ blocking }) => blocking).map(({ name }) => name)).toEqual(["new"]);
});

test("a kept stack runs the rows as they are now, with the defaults, and comes down when the files are gone", async () => {
  const test = {
    include: "api/*.yaml",
    headers: { authorization: "Bearer {{login.token}}" },
    env: { KEY: "{secret.KEY}" },
    before: [{ name: "login", invoke: { http: "app/login" }, secret: true }],
  };
  const dir = folder({
    ...manifest({ requires: { secrets: ["KEY"] }, phases: { launch: app, test } }),
    "api/echo.yaml": `- name: echo
  each: .testenv/rows.csv
  invoke: { http: "app/echo?q={row.q}" }
  expect: { json: { query: { q: {row.q} }, headers: { authorization: "Bearer {{login.token}}" } } }
- { name: key, invoke: { run: '[ "$KEY" = {secret.KEY} ]' } }`,
    ".testenv/rows.csv": "q\na\n",
  });
  const options = { env: { ...noEngine, KEY: "a-long-secret-value" } };
  onTestFinished(() => testenv(dir, ["down"], options));
  expect((await testenv(dir, ["up"], options)).exitCode).toBe(0);
  write(dir, { ".testenv/rows.csv": "q\na\nb&c={slot}\n" });
  const { json } = await testenvJson(dir, ["test"], options);
  expect(json.actions.map(({ name, status }) => `${status} ${name}`)).toEqual([
    "pass echo > q=a",
    'pass echo > q="b&c={slot}"',
    "pass key",
  ]);
  rmSync(join(dir, "api"), { recursive: true });
  expect((await testenvJson(dir, ["down"], options)).json.verdict).toBe("pass");
});

test("a row whose name holds a token or a declared secret keeps its verdict", async () => {
  const invoke = { http: "app/say?status=403", headers: { authorization: "Bearer {row.token}" } };
  const dir = folder({
    ...manifest({
      requires: { secrets: ["KEY"] },
      phases: { launch: app, test: { policy: "run-all", actions: [{ name: "t", each: "rows.csv", invoke }] } },
    }),
    "rows.csv": "token\nuserTok9f8e7d6c5b4a3210\ndeclared9f8e7d6c5b4a\n",
  });
  const { json, stderr } = await testenvJson(dir, ["run"], { env: { ...noEngine, KEY: "declared9f8e7d6c5b4a" } });
  expect(stderr + JSON.stringify(json)).not.toContain("declared9f");
  expect([json.verdict, ...json.actions.map(({ name, status }) => `${status} ${name}`)]).toEqual([
    "fail",
    "fail t > token=userTok9f8e7d6c5b4a3210",
    expect.stringMatching(/^fail t > token=\[redacted:KEY\] \([\da-f]{8}\)$/),
  ]);
});

const KEY = "declared9f8e7d6c5b4a";
const rowWithSecret = (invoke, files) =>
  folder({
    ...manifest({
      requires: { secrets: ["KEY"] },
      phases: { test: { policy: "run-all", actions: [{ name: "t", each: "rows.csv", invoke }] } },
    }),
    "rows.csv": `token\nfirst\n${KEY}\nlast\n`,
    ...files,
  });

test.each([
  ["the environment", { KEY }, {}],
  [".env", {}, { ".env": `KEY=${KEY}\n` }],
])("an unknown --only shows no secret from %s in a row's name", async (_, env, files) => {
  const dir = rowWithSecret({ run: "true {row.token}" }, files);
  const { all, exitCode } = await testenv(dir, ["run", "--only", "t > token=decl"], { env: { ...noEngine, ...env } });
  expect(exitCode).toBe(2);
  expect(all).toContain("Its actions: t > token=first, t > token=[redacted:KEY]");
  expect(all).not.toContain("declared9f");
});

test("--only takes a row's name as a report shows it", async () => {
  const dir = rowWithSecret({ run: "true {row.token}" }, { ".env": `KEY=${KEY}\n` });
  const { name } = (await testenvJson(dir, ["run"], { env: noEngine })).json.actions[1];
  expect(name).toContain("[redacted:KEY]");
  const { json } = await testenvJson(dir, ["run", "--only", name], { env: noEngine });
  expect(json.actions).toMatchObject([{ name, status: "pass" }]);
});

test("a row whose name holds a secret is retried, and no other with it", async () => {
  const failsOnce = '[ {row.token} != "$KEY" ] || ! mkdir "$MARKS/failed"';
  const env = { ...noEngine, KEY, MARKS: folder({}) };
  const { json } = await testenvJson(rowWithSecret({ run: failsOnce }), ["run", "--retries", "1"], { env });
  expect(json.actions.map(({ name, status, attempts = [] }) => [name, status, attempts.length])).toEqual([
    ["t > token=first", "pass", 0],
    [expect.stringContaining("t > token=[redacted:KEY]"), "pass", 2],
    ["t > token=last", "pass", 0],
  ]);
});

test("of two rows whose names are redacted alike, one that passes does not make up for the other", async () => {
  const rows = `token\na:${KEY}\na:${Buffer.from(KEY).toString("hex")}\n`;
  const dir = rowWithSecret({ run: '[ {row.token} != "a:$KEY" ]' }, { "rows.csv": rows });
  const { json } = await testenvJson(dir, ["run", "--retries", "1"], { env: { ...noEngine, KEY } });
  const name = expect.stringContaining("t > token=a:[redacted:KEY]");
  expect(json.verdict).toBe("fail");
  expect(json.actions).toMatchObject([
    { name, status: "fail", attempts: [{}, {}] },
    { name, status: "pass" },
  ]);
});
