import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { noEngine, testenv } from "../support/cli.js";
import { folder, manifest } from "../support/repo.js";
import { allPass, app, listen, runActions, say } from "./suite.js";

const phases = { launch: app };
const sh = (run, more) => ({ invoke: { run }, ...more });
const sequence = (steps, more) => ({
  invoke: { sequence: Object.entries(steps).map(([name, step]) => ({ name, ...step })) },
  ...more,
});

describe("sequences", () => {
  test("later steps read earlier replies, and a value stays one piece of text", async () => {
    const awkward = `a b'"; touch made; $(touch made) &x=/`;
    const make = { invoke: { http: say({ id: 7, text: awkward }, { status: 201, location: "/echo/7" }) } };
    const actions = {
      values: sequence({
        make,
        typed: {
          invoke: { http: "app/echo?q={{make.text}}", body: { id: "{{make.id}}" } },
          expect: { json: { body: '{"id":7}', query: { q: "{{make.text}}" } } },
        },
        shell: sh("printf %s {{make.text}}; test ! -e made", { expect: { equals: "{{make.text}}" } }),
        header: { invoke: { http: "app{{make.headers.location}}" }, expect: { field: "url", equals: "/echo/7" } },
        stdout: sh("test {{shell.stdout}} = {{make.text}} && test {{make.status}} = 201"),
      }),
      ownExpect: sequence({ gone: { invoke: { http: say("gone", { status: 404 }) } } }, { expect: { status: 404 } }),
    };
    const ran = await runActions(
      {
        ...actions,
        stops: sequence({ one: sh("exit 2"), two: sh("touch reached") }),
        notReached: sh("test -e reached", { expect: { exitCode: 1 } }),
        missing: sequence({ make, read: sh("echo {{make.txet}}") }),
        bothHold: sequence({ one: sh("echo a", { expect: { contains: "a" } }) }, { expect: { contains: "b" } }),
        timeout: sequence({ one: sh("true"), two: sh("sleep 100", { timeout: 200 }) }, { timeout: 2 }),
      },
      { phases },
    );
    expect(ran.told).toEqual({
      ...allPass(actions),
      stops: 'fail: step "one": expected exit code 0, got exit code 2',
      notReached: "pass",
      missing: 'fail: step "read": {{make.txet}}: the response has no field "txet"; did you mean "text"?',
      bothHold: 'fail: step "one": expected text that contains "b", got text that does not',
      timeout: expect.stringMatching(/^fail: step "two": expected an exit within .* s, got a timeout$/),
    });
  });

  test("cookies last through a sequence and no longer", async () => {
    const cookie = { invoke: { http: "app/echo" }, expect: { contains: "sid=c00kie" } };
    const { told } = await runActions(
      { inside: sequence({ login: { invoke: { http: "app/login" } }, cookie }), outside: cookie },
      { phases },
    );
    expect(told).toEqual({ inside: "pass", outside: expect.stringMatching(/^fail/) });
  });
});

describe("hooks", () => {
  test("one login serves every action, and none of it is shown", async () => {
    const me = {
      invoke: { http: "app/echo?pin={{login.pin}}&n={{login.logins}}", headers: { "x-token": "{{login.token}}" } },
      expect: { json: { query: { n: "1" } }, contains: ["t0ken-5ecret-abcdef".slice(0, 7), "sid=c00kie"] },
      evidence: {},
    };
    const logOut = { invoke: { http: say("", { "set-cookie": "sid=; Max-Age=0; Path=/" }) } };
    const ran = await runActions(
      { first: me, logOut, second: me },
      { phases, test: { before: [{ name: "login", invoke: { http: "POST app/login" }, secret: true }] } },
    );
    expect(ran.told).toEqual({ first: "pass", logOut: "pass", second: "pass" });
    expect(ran.evidence("first")).toContain("[redacted:");
    expect(ran.everything()).not.toMatch(/5ecret|481516/);
  });

  test("when `before` fails no action runs, `after` still does, and the phase says why", async () => {
    const ran = await runActions(
      { one: sh("true") },
      { test: { before: [{ run: "echo no seed; exit 4", label: "Seed" }], after: [{ run: "echo done > after" }] } },
    );
    expect(ran.phase("test")).toMatchObject({ status: "fail", output: "no seed" });
    expect(ran.phase("test").error).toContain('step "Seed" failed with exit code 4');
    expect(ran.action("one")).toMatchObject({
      status: "skip",
      skipped: "stopped",
      reason: "not run: test.before failed",
    });
    expect(readFileSync(join(ran.dir, "after"), "utf8")).toBe("done\n");
  });

  test("an optional step only warns, and without a stack the hooks that need one are left out", async () => {
    const before = [
      { name: "login", invoke: { http: "app/login" } },
      { run: "exit 1", optional: true },
    ];
    const ran = await runActions({ unit: sh("true", { needsStack: false }) }, { phases, test: { before } });
    expect(ran.result.verdict).toBe("pass");
    expect(ran.warnings).toContain('optional step "exit 1" failed with exit code 1');
  });
});

test("an interrupt ends a request that hangs, and every action is still reported", async () => {
  const silent = await listen(() => running.kill("SIGINT"));
  const actions = [
    { name: "hangs", invoke: { http: silent.url }, timeout: 1000 },
    { name: "later", invoke: { run: "true" } },
  ];
  const running = testenv(folder(manifest({ phases: { test: { actions } } })), ["run", "--json"], { env: noEngine });
  const { exitCode, stdout } = await running;
  expect(exitCode).toBe(130);
  expect(JSON.parse(stdout).actions.map(({ skipped }) => skipped)).toEqual(["stopped", "stopped"]);
});

describe("policy", () => {
  test("fail-fast reports what it did not run, apart from what the manifest skips", async () => {
    const ran = await runActions(
      { broken: sh("false"), later: sh("true"), parked: sh("true", { skip: "not yet" }) },
      { test: { policy: "fail-fast" } },
    );
    expect(ran.result.actions).toMatchObject([
      { name: "broken", status: "fail" },
      { status: "skip", skipped: "stopped", reason: 'not run: "broken" failed and the policy is fail-fast' },
      { status: "skip", skipped: "declared", reason: "not yet" },
    ]);
  });

  test("with concurrency, actions run at the same time", async () => {
    const meet = { invoke: { http: "app/meet" } };
    const { told } = await runActions({ one: meet, two: meet }, { phases, test: { concurrency: 2 } });
    expect(told).toEqual({ one: "pass", two: "pass" });
  });
});
