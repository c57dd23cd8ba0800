import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { noEngine, run } from "../support/cli.js";
import { assertionsOf, doing, repo, said } from "./support.js";

const KEY = 'pa55/w+rd "with" everything_9f3b';
const requires = { secrets: ["KEY"] };
const logging = (command) => ({ processes: { web: { run: `${command}; touch logged; sleep 600` } } });
const AWAIT_LOG = "until [ -f logged ]; do sleep 0.05; done";

function keptText(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join("\n");
}

test("a secret in a service's log or the temp folder fails the run, and is in nothing that it prints or keeps", async () => {
  const assert = [{ type: "no_secret_residue" }];
  const test = { ...doing(AWAIT_LOG, 'mkdir "$TMPDIR/a"', 'printf "u:$KEY" | base64 > "$TMPDIR/a/auth"'), assert };
  const { dir } = repo({ requires, phases: { launch: logging('echo "key=$KEY"'), test, teardown: { assert } } });
  const outcome = await run(dir, [], { env: { ...noEngine, KEY } });
  const residue = expect.stringMatching(/^fail: KEY is in the log of web; KEY is in \S+\/a\/auth$/);
  expect(assertionsOf(outcome, "test")).toEqual([residue]);
  expect(assertionsOf(outcome, "teardown")).toEqual([residue]);
  expect(said(outcome.check("noSecretResidue"), outcome)).toEqual(residue);
  expect(keptText(outcome.folder)).toContain("key=[redacted:KEY]");
  expect(keptText(outcome.folder) + outcome.all).not.toContain("everything_9f3b");
  expect(outcome.exitCode).toBe(1);
});

test("a secret that a command writes into the run's folder is residue", async () => {
  const { dir } = repo({ requires, phases: { test: doing('echo "$KEY" > .testenv/runs/{slot}/dump') } });
  const outcome = await run(dir, [], { env: { ...noEngine, KEY } });
  expect(said(outcome.check("noSecretResidue"), outcome, dir)).toBe("fail: KEY is in ./.testenv/runs/SLOT/dump");
});

test("a secret that a command prints, encoded, in pieces or at the size cap, is redacted and is no residue", async () => {
  const print = `node -e '
    const key = process.env.KEY;
    console.log(encodeURIComponent(key), JSON.stringify({ key }), btoa("user:" + key));
    for (let i = 0; i < 100000; i++) process.stdout.write(key + i % 7);
    process.stdout.write(key.slice(0, 9));
    setTimeout(() => console.log(key.slice(9)), 50);
    process.exitCode = 1'`;
  const actions = [{ name: "print", invoke: { run: print }, evidence: { capture: "both" } }];
  const { dir } = repo({ requires, phases: { test: { actions } } });
  const outcome = await run(dir, ["--events", "events.ndjson"], { env: { ...noEngine, KEY } });
  const everything = keptText(outcome.folder) + outcome.all + readFileSync(join(dir, "events.ndjson"), "utf8");
  expect(everything).toContain("[redacted:KEY]");
  for (const part of ["pa55", "_9f3b", btoa(`user:${KEY}`).slice(8, 20)]) expect(everything).not.toContain(part);
  expect(outcome.check("noSecretResidue")).toMatchObject({
    status: "pass",
    detail: expect.stringMatching(/^searched .* for 1 secret$/),
  });
});

test("weak secrets get a warning for their residue, and leave the result's structure whole", async () => {
  const env = { ...noEngine, ONE: "1", PASS: "pass", TEST: "test", DB: "postgres" };
  const actions = [
    { name: "unit test", invoke: { run: `${AWAIT_LOG}; echo 1 test pass` }, expect: { contains: "pass" } },
  ];
  const { dir } = repo({
    requires: { secrets: ["ONE", "PASS", "TEST", "DB"] },
    phases: { launch: logging("echo postgres is ready"), test: { actions } },
  });
  const outcome = await run(dir, [], { env });
  expect(outcome.result).toMatchObject({ verdict: "pass", actions: [{ name: "unit test", status: "pass" }] });
  expect(outcome.phase("test").status).toBe("pass");
  expect(outcome.result.events.find(({ type }) => type === "action.end").payload.status).toBe("pass");
  expect(outcome.result.events).toContainEqual(
    expect.objectContaining({ severity: "warn", message: expect.stringContaining("DB is in the log of web") }),
  );
  expect(outcome.exitCode).toBe(0);
});
