import { expect, test } from "vitest";
import { noEngine, run } from "../support/cli.js";
import { assertionsOf, repo } from "./support.js";

const server = `node -e 'require("http").createServer((q, r) => { r.statusCode = q.url == "/up" ? 204 : 503; r.end() }).listen(process.env.PORT)'`;
const launch = { processes: { web: { run: server } } };
const checksOf = ({ result }) =>
  Object.fromEntries(
    result.phases.flatMap((phase) => phase.isolationChecks).map(({ check, status }) => [check, status]),
  );

test("assertions on files, commands, variables and HTTP say what they saw, whether they hold or not", async () => {
  const assert = [
    { type: "path_exists", path: "good.json" },
    { type: "path_exists", path: "{workdir}/dist" },
    { type: "file_parses", path: "good.json" },
    { type: "file_parses", path: "bad.json" },
    { type: "file_parses", path: "good.yaml", format: "yaml" },
    { type: "file_parses", path: "bad.yaml", format: "yaml" },
    { type: "file_parses", path: "absent.json" },
    { type: "cmd_exit_zero", run: "test -f good.json" },
    { type: "cmd_exit_zero", run: "echo no; exit 4" },
    { type: "env_vars_present", names: ["SET"] },
    { type: "env_vars_present", names: ["SET", "EMPTY", "toString"] },
    { type: "http_ok", url: "web/up" },
    { type: "http_ok", url: "web/down" },
    { type: "mcp_names_suffixed", suffix: "v" },
    { type: "mcp_names_suffixed", suffix: "-dev" },
  ];
  const steps = [{ run: `echo '{"mcpServers": {"a-dev": {}, "b-v": {}}}' > settings.json` }];
  const { dir } = repo(
    { phases: { launch, connection: { steps, emit: "settings.json", assert } } },
    {
      "good.json": "\ufeff{}",
      "bad.json": '{"key": part-of-a-long-secret}',
      "good.yaml": "a: 1\n---\nb: 2\n",
      "bad.yaml": "a: 1\nb: [2\n",
    },
  );
  const outcome = await run(dir, [], { env: { ...noEngine, SET: "1", EMPTY: "" } });
  expect(assertionsOf(outcome, "connection", dir)).toEqual([
    "pass: ./good.json is a file",
    "fail: ./dist does not exist",
    "pass: ./good.json is valid JSON (5 B)",
    "fail: ./bad.json is not valid JSON: Unexpected token 'p'",
    "pass: ./good.yaml is valid YAML (14 B)",
    "fail: ./bad.yaml is not valid YAML: bad indent at line 3",
    "fail: ./absent.json does not exist",
    "pass: `test -f good.json` exited with 0",
    expect.stringMatching(/^fail: `echo no; exit 4`: expected .*0, got .*4\nno$/),
    "pass: set in the environment: SET",
    "fail: not set in the environment, or empty: EMPTY, toString",
    "pass: GET web/up answered 204",
    expect.stringMatching(/^fail: GET web\/down: .*503/),
    'pass: in ./settings.json, every MCP server ends with "v": a-dev, b-v',
    'fail: in ./settings.json, these MCP servers do not end with "-dev": b-v',
  ]);
  expect(outcome.assertion("path_exists").source).toMatchObject({ file: ".testenv/manifest.yaml" });
  expect(outcome.exitCode).toBe(1);
});

test("with no engine, a manifest that uses none passes, and each Docker check is a skip", async () => {
  const { dir } = repo({
    requires: { secrets: ["KEY"] },
    phases: { launch, connection: { emit: "{slot}/settings.json" } },
  });
  const outcome = await run(dir, [], { env: { ...noEngine, KEY: "a-strong-enough-value" } });
  expect(checksOf(outcome)).toMatchObject({
    disjointDockerProject: "skip",
    disjointDockerNetworks: "skip",
    disjointDockerVolumes: "skip",
    allRequiredSecretsPresent: "pass",
    distinctDockerProject: "skip",
    fullyProjectedPorts: "pass",
    connectionManifestEmitted: "pass",
    liveStackUnmodified: "skip",
    liveDataTestArtifactsZero: "skip",
    noSecretResidue: "pass",
  });
  expect(Object.keys(checksOf(outcome))).toHaveLength(13);
  expect(outcome.check("liveStackUnmodified").detail).toBe("no Docker engine answers, and the manifest uses none");
  expect(outcome.exitCode).toBe(0);
});

test("a secret that the profile requires must be set", async () => {
  const secrets = ["KEY", { name: "BILLING", profiles: ["full"] }];
  const { dir } = repo({ requires: { secrets, profiles: { full: {} } }, phases: { launch } });
  const outcome = await run(dir, ["--profile", "full"], { env: { ...noEngine, KEY: "a-strong-enough-value" } });
  expect(outcome.check("allRequiredSecretsPresent")).toMatchObject({
    status: "fail",
    detail: "not set in the environment, or empty: BILLING",
  });
});

test("a connection manifest that a step left broken fails, and a check that is switched off is a skip", async () => {
  const connection = { steps: [{ run: "echo '{' > settings.json" }], emit: "settings.json" };
  const { dir } = repo({
    phases: { launch: { ...launch, isolationChecks: { fullyProjectedPorts: false } }, connection },
  });
  const outcome = await run(dir, [], { env: noEngine });
  expect(outcome.check("connectionManifestEmitted")).toMatchObject({
    status: "fail",
    detail: expect.stringMatching(/not valid JSON/),
  });
  expect(outcome.check("fullyProjectedPorts")).toMatchObject({
    status: "skip",
    detail: "switched off in the manifest",
  });
});
