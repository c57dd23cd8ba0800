import { describe, expect, onTestFinished, test, vi } from "vitest";
import { assertManifest, formatValidationErrors, validateManifest } from "../../src/manifest/validate.js";
import { manifestWith, problemsOf, textWith } from "./support.js";

const run = { run: "true" };
const compose = { launch: { compose: true } };
const processes = { launch: { processes: { web: run } } };
const http = (target, more) => ({ invoke: { http: target, ...more } });
const sequence = (...steps) => ({ invoke: { sequence: steps.map(([name, run]) => ({ name, invoke: { run } })) } });
const servers = { dev: { notes: { url: "http://localhost:1/mcp" } } };

function cases(rows) {
  test.each(rows.map(([given, ...problems]) => [problems[0] ?? JSON.stringify(given), given, problems]))(
    "%s",
    (_, given, problems) => {
      expect(problemsOf(manifestWith(given))).toEqual(problems.map((start) => expect.stringContaining(start)));
    },
  );
}

describe("shape", () => {
  cases([
    [{ apiVersion: "v1" }, 'invalid_value at apiVersion: must be testenv/v1, but is "v1"'],
    [{ repo: undefined }, 'missing_key at repo: the key "repo" is missing'],
    [{ repo: "" }, "invalid_value at repo: must not be empty"],
    [{ phases: { test: { actions: [] } } }, "at phases.test.actions: must not be empty"],
    [{ phases: { setup: { steps: [] } } }, "at phases.setup.steps: must not be empty"],
    [{ phases: { awaitReady: {} } }, 'unknown key "awaitReady"; did you mean "await_ready"?'],
    [{ phases: { setup: { steps: [{ ...run, name: "x" }] } } }, 'unknown key "name"; did you mean "label"?'],
    [{ phases: { setup: { steps: ["make"] } } }, 'must be a map, but is "make"'],
    [
      { phases: { setup: { assert: [{ type: "path_exist" }] } } },
      'unknown type "path_exist"; did you mean "path_exists"?',
    ],
    [{ phases: { setup: { assert: [{ type: "path_exists" }] } } }, 'the key "path" is missing'],
    [{ phases: { launch: { compose: { file: "a.yaml" } } } }, 'unknown key "file"; did you mean "files"?'],
    [{ action: { invoke: { htp: "web/" } } }, 'unknown_key at 0.invoke.htp: unknown key "htp"; did you mean "http"?'],
    [{ action: { invoke: {} } }, 'needs one of the keys "run", "http", "ws", "tool" or "sequence"'],
    [{ action: { invoke: { ...run, http: ":1/" } } }, 'conflict at 0.invoke: has "run" and "http"; keep one of them'],
    [{ action: { invoke: { ...run, timeout: 5 } } }, 'unknown key "timeout"; it belongs beside "invoke", not under it'],
    [{ action: { invoke: undefined, run: "x" } }, 'unknown key "run"; it belongs under "invoke"'],
    [{ action: { timeout: "30s" } }, 'must be a number, but is "30s"; write it without a unit (times are in seconds)'],
    [{ action: { timeout: 0 } }, "must be more than 0, but is 0"],
    [{ action: { needsStack: "no" } }, 'must be true or false, but is "no"'],
    [{ action: { expect: { exitCode: 1.5 } } }, "must be a whole number, but is 1.5"],
    [
      { action: { evidence: { capture: "stdot" } } },
      'must be response, stdout, stderr or both, but is "stdot"; did you mean "stdout"?',
    ],
    [{ requires: { profiles: { a: { mem: "lots" } } } }, "must be a size such as 512m or 6g"],
  ]);

  test("meta and x- keys are free, and only the top meta is kept", () => {
    const action = { "x-owner": 1, meta: 2, ...http(":1/", { headers: { "x-key": "k" } }) };
    expect(
      assertManifest(manifestWith({ "x-a": 1, meta: { b: "{{c.d}}" }, action, phases: { teardown: null } })),
    ).toEqual(
      manifestWith({
        meta: { b: "{{c.d}}" },
        action: http(":1/", { headers: { "x-key": "k" } }),
        phases: { teardown: {} },
      }),
    );
  });

  test.each([undefined, null, 1, [], () => {}])("%j is no manifest", (raw) => {
    expect(validateManifest(raw)).toMatchObject({ ok: false, valid: false, errors: [{ code: "invalid_type" }] });
  });
});

describe("contradictions", () => {
  cases([
    [{ phases: { launch: { compose: true, provisioner: "up" } } }, "conflict at phases.launch.provisioner"],
    [{ phases: { launch: { ...processes.launch, provisioner: "up" } } }, "cannot stand beside processes"],
    [
      { phases: { launch: { provisioner: "up", hardening: {}, egress: { allow: [] } } } },
      "egress: needs launch.compose",
      "hardening: needs launch.compose",
    ],
    [{ phases: { launch: { compose: false } } }, "must be true, but is false"],
    [{ phases: { launch: { compose: true, egress: { allow: ["https://a.com"] } } } }, "with no scheme or path"],
    [{ phases: { launch: { processes: { "a-b": run, a_b: run } } } }, 'would share {a_b_port} with "a-b"'],
    [
      { phases: { test: { actions: [1, 2].map(() => ({ name: "a", invoke: run })) } } },
      'duplicate at 1.name: an earlier action is also named "a"',
    ],
    [{ action: sequence(["s", "x"], ["s", "y"]) }, "duplicate at 0.invoke.sequence.1.name"],
    [{ action: { invoke: { http: ":1/", stream: false, listen: 1 } } }, "0.invoke.listen: stops early"],
    [{ action: { invoke: { ws: "POST :1/" } } }, "0.invoke.ws: a WebSocket has no method"],
    [{ action: { invoke: { ws: ":1/", protocols: "a, b" } } }, "0.invoke.protocols: must be one word"],
    [{ action: { invoke: { ws: ":1/", headers: { "Sec-WebSocket-Protocol": "a" } } } }, "write it as `protocols`"],
    [{ action: { invoke: { ws: ":1/", send: [{ $await: { a: 1 } }] } } }, "0.invoke.send.0.$await: takes text"],
    [{ action: { ...http(":1/"), expect: { exitCode: 0 } } }, "is for a command, and this is an HTTP request"],
    [
      { action: { ...sequence(["s", "x"]), expect: { status: 200 } } },
      "is for an HTTP request or a WebSocket, and this is a command",
    ],
    [{ action: { expect: { field: "a" } } }, "nothing is expected of this field"],
    [{ action: { expect: { matches: "({slot}" } } }, "is not a regular expression: Unterminated group"],
    [{ action: http(":1/", { body: 1, form: {} }) }, "a request has one body, but this has body and form"],
    [{ action: http("GET :1/", { method: "post" }) }, "is POST, but http says GET"],
    [{ action: http(":1/", { headers: { "a b": "c" } }) }, "is not the name of an HTTP header"],
    [{ action: http("/health") }, "put the service's name before the path"],
    [
      { action: http("live-api/x", { body: 1 }) },
      "warning: conflict at 0.invoke.http: the live stack takes only GET and HEAD",
    ],
    [{ action: { ...http(":1/"), junit: "*.xml" } }, "conflict at 0.junit"],
    [{ action: { skip: false } }, "takes a reason; remove the line to run the action"],
    [{ phases: compose, action: { needsStack: false, invoke: { ...run, service: "db" } } }, "conflict at 0.needsStack"],
    [{ phases: { await_ready: { poll: [{ probe: ":1/", args: {} }] } } }, "is for an MCP tool"],
    [
      { connections: servers, phases: { await_ready: { poll: [{ probe: "web", expect: "http_200" }] } } },
      "for a request, write web/",
    ],
    ...["../x", "a/../../x", "/tmp/x", "{workdir}/x", "."].map((saveTo) => [
      { action: { evidence: { saveTo } } },
      "must be a file inside the run's folder",
    ]),
    [{ action: { evidence: { saveTo: "./result.json" } } }, "the run already writes result.json"],
    [{ action: { evidence: { saveTo: "decision.json" } } }, "the run already writes decision.json"],
  ]);

  test("equals with nothing after it is not taken for null", () => {
    const expecting = (value) =>
      problemsOf(textWith(`- { name: a, invoke: { run: x }, expect: { equals: ${value} } }`));
    expect(expecting("")).toEqual([expect.stringContaining("0.expect.equals: has no value")]);
    expect([...expecting("null"), ...expecting('""')]).toEqual([]);
  });
});

describe("used but not declared", () => {
  cases([
    [
      { requires: { secrets: ["TOKEN"] }, action: { invoke: { run: "{secret.TOKN}" } } },
      '"TOKN" is not declared under requires.secrets; did you mean "TOKEN"?',
    ],
    [{ action: { invoke: { run: "{param.size}" } } }, '"size" is not declared under params'],
    [
      {
        phases: { launch: { compose: true, egress: { allow: ["a"], credentials: [{ secret: "KEY", hosts: ["a"] }] } } },
      },
      '"KEY" is not declared',
    ],
    [
      { requires: { secrets: [{ name: "A", profiles: ["ful"] }], profiles: { full: {} } } },
      'requires.profiles has no "ful"; did you mean "full"?',
    ],
    [
      { phases: processes, action: http("wbe/") },
      '"wbe" is neither under targets nor a service that the launch starts; did you mean "web"?',
    ],
    [{ action: http("example.com/") }, "a URL starts with http:// or https://"],
    [{ phases: processes, action: { invoke: { run: "curl :{wbe_port}" } } }, "nothing listens on {wbe_port}"],
    [{ phases: processes, action: { invoke: { ...run, service: "db" } } }, 'the launch starts no service "db"'],
    [
      { connections: servers, action: { connection: "dev.note", invoke: { tool: "t" } } },
      'did you mean "dev.notes"?',
      "warning: unused",
    ],
    [{ action: { invoke: { tool: "t" } } }, "warning: undeclared at 0.invoke.tool: no MCP server is declared"],
    [
      { action: sequence(["make", "x"], ["read", "{{mkae.id}}"]) },
      'no earlier step is named "mkae"; did you mean "make"?',
    ],
    [
      { action: sequence(["read", "{{log in.id}}"], ["log in", "x"]) },
      "a value comes from an earlier step of the same sequence",
    ],
    [{ action: sequence(["log in", "x"], ["read", "{{log inn.id}}"]) }, 'stays as it is; did you mean "log in"?'],
    [{ phases: { setup: { steps: [{ run: "{{a.b}}" }] } } }, "undeclared at phases.setup.steps.0.run"],
    [
      { action: { invoke: { run: "{wrokdir} {{slot}} {secrets.A}" } } },
      "did you mean {workdir}?",
      "did you mean {slot}?",
      "did you mean {secret.A}?",
    ],
  ]);

  test("a target that the environment supplies needs no entry", () => {
    vi.stubEnv("TESTENV_TARGET_MY_API", "http://localhost:1");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(problemsOf(manifestWith({ action: http("my-api/") }))).toEqual([]);
  });
});

describe("declared but not used", () => {
  cases([
    [{ params: { size: "1" } }, "warning: unused at params.size"],
    [{ targets: { api: "http://a" } }, "warning: unused at targets.api"],
    [{ connections: servers }, "warning: unused at connections.dev.notes"],
    [{ requires: { secrets: ["KEY"] }, action: http(":1/") }, "warning: unused at requires.secrets.0"],
  ]);
});

describe("no noise", () => {
  const login = { name: "log in", ...http(":1/") };
  cases([
    [{ requires: { secrets: ["READ_BY_THE_STACK"] }, phases: compose, action: http("any-service:80/") }],
    [{ requires: { secrets: ["READ_BY_THE_COMMAND"] } }],
    [{ phases: { launch: { provisioner: "up" } }, action: http(":{anything_port}/") }],
    [
      {
        phases: { launch: { processes: { web: { run: "serve --admin {admin_port}" } } } },
        action: http(":{admin_port}/"),
      },
    ],
    [{ connections: servers, action: { invoke: { tool: "t" } } }],
    [{ params: { "page-size": "1" }, action: { invoke: { run: "echo $TESTENV_PARAM_PAGE_SIZE" } } }],
    [{ phases: { launch: { compose: true, steps: [run] } } }],
    [{ params: { base: "http://a" }, action: http("{param.base}/x") }],
    [{ action: { invoke: { run: "docker ps -f '{{.Names}}' | awk '{print}' ${HOME} %{http_code} {a,b} {sort}" } } }],
    [
      {
        phases: {
          test: {
            before: [login],
            actions: [{ name: "a", ...http("{{log in.next}}") }],
            after: [{ run: "{{log in.id}}" }],
          },
        },
      },
    ],
  ]);
});

test("problems of shape and of meaning come together, each in its place", () => {
  const source = textWith(
    "- name: a\n  invoke: { run: 'echo {secret.KEY}' }\n  timout: 5\n- name: a\n  invoke: { run: x }",
  );
  const { errors } = validateManifest(source);
  expect(errors.map(({ path, code, line, column }) => [path, code, line, column])).toEqual([
    ["phases.test.actions.0.invoke.run", "undeclared", 7, 24],
    ["phases.test.actions.0.timout", "unknown_key", 8, 9],
    ["phases.test.actions.1.name", "duplicate", 9, 15],
  ]);
  expect(formatValidationErrors([errors[1]], { source })).toBe(
    [
      'error: phases.test.actions.0.timout: unknown key "timout"; did you mean "timeout"?',
      "  --> manifest.yaml:8:9",
      "   8 |         timout: 5",
      "     |         ^",
    ].join("\n"),
  );
  expect(() => assertManifest(source)).toThrow(formatValidationErrors(errors));
});

test("a last step without an invoke does not make the step before it the last", () => {
  const invoke = { sequence: [{ name: "a", invoke: { run: "x" } }, { name: "b" }] };
  const { errors } = validateManifest(manifestWith({ action: { invoke, expect: { status: 200 } } }));
  expect(errors.map(({ code }) => code)).toEqual(["missing_key"]);
});
