import { expect, test } from "vitest";
import { app, runActions, say } from "./suite.js";

const both = "echo out; echo err >&2";
const sh = (run, more) => ({ invoke: { run }, ...more });
const secret = "s3cr3t-of-this-run-0123456789";
const withSecret = { requires: { secrets: ["API_KEY"] }, env: { API_KEY: secret } };

test("keeps what evidence asks for, each in a file of its own", async () => {
  const make = { name: "make", invoke: { http: say({ shelf: { id: 7 } }) } };
  const steps = { sequence: [make, { name: "print", invoke: { run: "echo hello" } }] };
  const ran = await runActions(
    {
      "a/b": sh(both, { evidence: { capture: "stdout" } }),
      "A b": sh(both, { evidence: { capture: "stderr" } }),
      "../a b": sh(both, { evidence: { capture: "both" } }),
      extract: { invoke: make.invoke, evidence: { extract: "shelf.id", saveTo: "proof/{profile}.json" } },
      misspelt: { invoke: make.invoke, evidence: { extract: "shelv" } },
      steps: { invoke: steps, evidence: {} },
      earlier: { invoke: steps, evidence: { extract: "make.shelf" } },
      none: sh(both),
    },
    { phases: { launch: app } },
  );
  expect(["a/b", "A b", "../a b"].map(ran.evidence)).toEqual(["out\n", "err\n", "out\nerr\n"]);
  expect(ran.kept("proof/default.json")).toBe("7\n");
  expect(JSON.parse(ran.evidence("steps"))).toEqual({ make: { shelf: { id: 7 } }, print: "hello" });
  expect(JSON.parse(ran.evidence("earlier"))).toEqual({ id: 7 });
  expect(ran.warnings).toEqual(['evidence.extract: the response has no field "shelv"; did you mean "shelf"?']);
  expect(ran.action("none").evidenceRef).toBeUndefined();
});

test("keeps artifacts from where the command ran, redacted, and follows no link", async () => {
  const run = "mkdir -p out/deep; echo $API_KEY > out/deep/a.log; echo b > out/b.txt; ln -s ../../private out/c.log";
  const ran = await runActions(
    {
      build: { invoke: { run: `${run}; exit 1`, cwd: "web" }, artifacts: "out/**/*.log" },
      whole: sh("true", { artifacts: "web/out" }),
      nothing: sh("true", { artifacts: "*.png" }),
    },
    { ...withSecret, files: { "web/.keep": "", private: "private" } },
  );
  expect(ran.action("build").artifacts).toEqual(["artifacts/build/out/deep/a.log"]);
  expect(ran.kept("artifacts/build/out/deep/a.log")).toBe("[redacted:API_KEY]\n");
  expect(ran.action("whole").artifacts).toEqual([
    "artifacts/whole/web/out/b.txt",
    "artifacts/whole/web/out/deep/a.log",
  ]);
  expect(ran.warnings).toEqual(["no file matches artifacts: *.png"]);
});

test("no cut, header or secret reply lets a secret out, and a command that prints one is warned of", async () => {
  const pad = (bytes) => `head -c ${bytes} /dev/zero | tr '\\0' .`;
  const ran = await runActions(
    {
      evidenceCut: sh(`${pad(1024 * 1024 - 14)}; printf $API_KEY; ${pad(3_000_000)}`, { evidence: {} }),
      excerptCut: sh(`printf $API_KEY; ${pad(1986)}; exit 1`),
      valueCut: sh(`${pad(285)}; printf $API_KEY`, { expect: { equals: "x" } }),
      bearer: { invoke: { http: "app/echo", headers: { Authorization: "Bearer {slot}-t0ken" } }, evidence: {} },
      basic: { invoke: { http: "http://me:{secret.API_KEY}@localhost:{app_port}/echo" }, evidence: {} },
      reply: { invoke: { http: "app/login" }, secret: true, expect: { field: "pin", equals: 1 }, evidence: {} },
    },
    { ...withSecret, phases: { launch: app } },
  );
  const everything = ran.everything();
  const leaks = [
    secret.slice(0, 10),
    secret.slice(-10),
    "-t0ken",
    "5ecret",
    "481516",
    btoa(`me:${secret}`).slice(8, 24),
  ];
  expect(leaks.filter((leak) => everything.includes(leak))).toEqual([]);
  expect(ran.evidence("evidenceCut")).toMatch(/\n\[\d+ bytes left out\]\n/);
  expect(JSON.parse(ran.evidence("basic")).headers.authorization).toMatch(/^Basic \[redacted/);
  expect(ran.warnings.filter((warning) => warning.endsWith("printed the secret API_KEY"))).toHaveLength(3);
});

test("output too large to hold is still searched, and little of it is kept", async () => {
  const half = "head -c 20000000 /dev/zero | tr '\\0' x";
  const big = `${half}; printf 'the needle'; ${half}`;
  const ran = await runActions(
    {
      command: sh(big, { expect: { contains: ["the needle", "no needle"] } }),
      response: { invoke: { http: "app/big?mib=68" }, expect: { contains: "the needle" }, evidence: {} },
      json: { invoke: { http: "app/big?mib=34" }, expect: { count: 0 } },
    },
    { phases: { launch: app } },
  );
  expect(ran.told).toEqual({
    command: 'fail: expected text that contains "no needle", got text that does not',
    response: "pass",
    json: "error: expected count 0, got more than 32 MiB, of which only `contains` can be asked",
  });
  expect(ran.evidence("response").length).toBeLessThan(2.1 * 1024 * 1024);
});
