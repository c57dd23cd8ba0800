import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/repo.js";
import { allPass, listen, runActions } from "./suite.js";

const everything = join(root, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const shelves = { command: process.execPath, args: [join(import.meta.dirname, "mcp-server.mjs")] };
const loopback = join(import.meta.dirname, "loopback.cjs");
const serve = (transport) => ({ run: `"${process.execPath}" -r "${loopback}" "${everything}" ${transport}` });
const tool = (name, args, more) => ({ invoke: { tool: name, args }, ...more });

test("calls server-everything on all three transports, whichever HTTP transport is written", async () => {
  const real = {
    stdio: { command: process.execPath, args: [everything, "stdio"] },
    http: { url: "streamable/mcp" },
    sse: { transport: "sse", url: "http://localhost:{legacy_port}/sse" },
    "sse-for-http": { transport: "sse", url: "streamable/mcp" },
    "http-for-sse": { url: "legacy/sse" },
  };
  const echo = (name) =>
    tool("echo", { message: "{slot}" }, { connection: `real.${name}`, expect: { equals: "Echo: {slot}" } });
  const connection = "real.http";
  const actions = {
    ...Object.fromEntries(Object.keys(real).map((name) => [name, echo(name)])),
    structured: tool(
      "get-structured-content",
      { location: "Chicago" },
      { connection, expect: { returns: "humidity" } },
    ),
    jsonInText: tool("get-env", {}, { connection, expect: { field: "TESTENV_SLOT", equals: "{slot}" } }),
    surplus: tool("echo", { message: "a", mesage: "b" }, { connection }),
  };
  const ran = await runActions(
    {
      ...actions,
      drift: tool("get-sum", { a: "1" }, { connection }),
      unknown: tool("ecko", {}, { connection, expect: { error: true } }),
      ambiguous: tool("echo", { message: "a" }),
    },
    {
      connections: { real },
      phases: {
        launch: { processes: { streamable: serve("streamableHttp"), legacy: serve("sse") } },
        await_ready: { poll: [{ probe: "echo", args: { message: "ready?" }, connection, expect: "ok" }] },
      },
    },
  );
  expect(ran.told).toEqual({
    ...allPass(actions),
    drift: expect.stringMatching(
      /^fail: .*do not fit the input schema of get-sum: args must have required property 'b', args.a must be number/,
    ),
    unknown: 'fail: the server has no tool "ecko"; did you mean "echo"?',
    ambiguous: expect.stringMatching(
      /^error: real.stdio and .* each list the tool "echo": choose one with `connection`$/,
    ),
  });
  expect(ran.action("drift").service).toBe("streamable");
  expect(ran.warnings).toEqual([
    'the arguments do not fit the input schema of echo: it has no argument "mesage"; did you mean "message"?',
  ]);
});

test("judges errors, keeps one session, outlives a crash and leaves no process", async () => {
  const calls = (n) => tool("whoami", {}, { expect: { json: { calls: n, own: "x" } }, evidence: {} });
  const ran = await runActions(
    {
      first: calls(1),
      isError: tool("refuse"),
      wanted: tool("refuse", {}, { expect: { error: "no such" } }),
      otherError: tool("refuse", {}, { expect: { error: "denied" } }),
      noError: tool("list", {}, { expect: { error: true } }),
      protocolError: tool("throw"),
      list: tool("list", {}, { expect: { count: 2 } }),
      wrapped: tool("wrapped", {}, { expect: { field: "id", equals: 1 } }),
      hang: tool("hang", {}, { timeout: 0.2, expect: { error: true } }),
      sameSession: calls(2),
      crash: tool("crash", {}, { expect: { error: true } }),
      newSession: calls(1),
    },
    { connections: { test: { shelves: { ...shelves, env: { OWN: "x" } } } }, env: { ACTIONS_RUNTIME_TOKEN: "x" } },
  );
  expect(ran.told).toEqual({
    first: "pass",
    isError: 'fail: expected success, got the error "no such shelf"',
    wanted: "pass",
    otherError: 'fail: expected an error with "denied", got the error "no such shelf"',
    noError: "fail: expected an error, got success",
    protocolError: 'fail: expected success, got the error "MCP error -32603: it broke"',
    list: "pass",
    wrapped: "pass",
    hang: "fail: no answer within 0.2 s",
    sameSession: "pass",
    crash: "fail: MCP server test.shelves: MCP error -32000: Connection closed; its stderr ends: out of shelves",
    newSession: "pass",
  });
  const { pid, token } = JSON.parse(ran.evidence("newSession"));
  expect(token).toBeUndefined();
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a server that was too slow for one call gets the whole time of the next, and a missing cwd is named", async () => {
  const slow = { command: "sh", args: ["-c", 'sleep 2; exec "$@"', "sh", shelves.command, ...shelves.args] };
  const ran = await runActions(
    {
      hasty: tool("list", {}, { connection: "test.slow", timeout: 1 }),
      patient: tool("list", {}, { connection: "test.slow" }),
      lost: tool("list", {}, { connection: "test.lost" }),
    },
    { connections: { test: { slow, lost: { ...shelves, cwd: "/nowhere" } } } },
  );
  expect(ran.told).toEqual({
    hasty: "fail: no answer within 1 s",
    patient: "pass",
    lost: "error: cannot start an MCP server in /nowhere: there is no such folder",
  });
});

test("looks for a tool in the emitted file, never on a live server, and skips a live one that is not here", async () => {
  const [live, gone] = [await listen(), await listen()];
  gone.close();
  const { told } = await runActions(
    {
      found: tool("list"),
      unknown: tool("lits"),
      live: tool("list", {}, { connection: "live.gone" }),
      notInstalled: tool("list", {}, { connection: "live.absent" }),
    },
    {
      connections: { live: { up: { url: live.url }, gone: { url: gone.url }, absent: { command: "no-such-program" } } },
      files: { "given.json": JSON.stringify({ mcpServers: { shelves, copyOfLive: { url: live.url } } }) },
      phases: { connection: { steps: [{ run: "cp given.json settings.json" }], emit: "settings.json" } },
    },
  );
  expect(told).toEqual({
    found: "pass",
    unknown: 'fail: no MCP server lists the tool "lits"; did you mean "list"?',
    live: `skip: there is no live stack here: nothing listens on 127.0.0.1:${gone.port}`,
    notInstalled: "error: cannot start the MCP server live.absent: spawn no-such-program failed with ENOENT",
  });
  expect(live.seen).toEqual([]);
});

test("the connection manifest has the asked suffix, the real transport, and neither live servers nor secrets", async () => {
  const catalog = {
    transport: "sse",
    url: "app/mcp?key={secret.KEY}",
    headers: { authorization: "Bearer {secret.KEY}" },
  };
  const ran = await runActions(
    { copy: { invoke: { run: "cp {slot_data_path}/settings.json copy.json" } } },
    {
      requires: { secrets: ["KEY"] },
      env: { KEY: "a-long-secret-value" },
      connections: { shadow: { catalog }, live: { catalog: { url: "live-catalog/mcp" } } },
      phases: {
        launch: { processes: { app: serve("streamableHttp") } },
        connection: {
          emit: "{slot_data_path}/settings.json",
          assert: [{ type: "mcp_names_suffixed", suffix: "-dev" }],
        },
      },
    },
  );
  const { mcpServers, services } = JSON.parse(readFileSync(join(ran.dir, "copy.json"), "utf8"));
  expect(mcpServers).toEqual({
    "catalog-dev": {
      type: "http",
      url: `${services.app.url}/mcp?key=\${KEY}`,
      headers: { authorization: "Bearer ${KEY}" },
    },
  });
});

test.each([
  ["streamableHttp", "mcp"],
  ["sse", "sse"],
])("over %s, a server that dies fails its call at once, and gets a new session when it is back", async (mode, path) => {
  const restarting = `while :; do ${serve(mode).run} & echo $! > pid; wait; done`;
  const echo = tool("echo", { message: "a" }, { expect: { within: 60 } });
  const ran = await runActions(
    {
      before: echo,
      idleRestart: { invoke: { run: "kill $(cat pid); sleep 0.2" } },
      up: { invoke: { http: "app/" }, expect: { status: 404, within: 60 } },
      after: tool("echo", { message: "a" }),
      killSoon: { invoke: { run: "(sleep 0.5; kill $(cat pid)) >/dev/null 2>&1 &" } },
      cut: tool("trigger-long-running-operation", { duration: 100, steps: 1 }, { timeout: 90 }),
      again: echo,
    },
    {
      connections: { test: { app: { url: `app/${path}` } } },
      phases: { launch: { processes: { app: { run: restarting } } } },
    },
  );
  expect(ran.told).toMatchObject({ before: "pass", after: "pass", again: "pass", cut: expect.stringMatching(/^fail/) });
  expect(ran.told.cut).not.toContain("no answer within");
});

test("calls a server that speaks only revision 2026-07-28, over HTTP and stdio", async () => {
  const server = join(import.meta.dirname, "mcp-2026.mjs");
  const latest = { http: { url: "api/mcp" }, stdio: { command: process.execPath, args: [server] } };
  const actions = Object.fromEntries(
    ["latest.http", "latest.stdio"].flatMap((connection) => [
      [connection, tool("find", { room: "attic" }, { connection, expect: { equals: "in attic" } })],
      [`${connection} error`, tool("refuse", {}, { connection, expect: { error: "no such shelf" } })],
    ]),
  );
  const launch = { processes: { api: { run: `"${process.execPath}" "${server}"` } } };
  expect((await runActions(actions, { connections: { latest }, phases: { launch } })).told).toEqual(allPass(actions));
});
