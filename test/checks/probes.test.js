import { expect, test } from "vitest";
import { app, listen, node, runActions, say } from "../actions/suite.js";

const actions = { one: { invoke: { run: "true" } } };
const probing = (poll, { launch = app, timeout = 100, ...more } = {}) =>
  runActions(actions, { ...more, phases: { launch, await_ready: { poll, timeout } } });

test("no action runs before every probe holds, and the log says what the run waits for", async () => {
  const warming = await listen((_, response) => response.writeHead(warming.seen.length < 4 ? 503 : 200).end());
  const ran = await probing(
    [
      { probe: `HEAD ${warming.url}/health`, expect: "http_200" },
      { probe: say("", { status: 401 }), expect: "http_401" },
    ],
    { launch: { processes: { app: { run: node("app.mjs"), env: { START_MS: "500" } } } } },
  );
  expect(ran.result.verdict).toBe("pass");
  expect(warming.seen).toEqual(Array(4).fill("HEAD /health"));
  const waiting = ran.result.events.filter(({ type }) => type === "waiting").map(({ message }) => message);
  expect(waiting).toContain(`probe "HEAD ${warming.url}/health": expected status 200, got status 503`);
});

test("a probe that never holds fails with its last answer and its service", async () => {
  const ran = await probing([{ probe: "app/say?status=503&body=migrating" }], { timeout: 12 });
  expect(ran.phase("await_ready")).toMatchObject({
    status: "fail",
    error: expect.stringMatching(/timed out after .* s: expected status 2xx, got status 503/),
    output: "migrating",
  });
  expect(ran.action("one").status).toBe("skip");
});

test("waiting stops when the service dies", async () => {
  const ran = await probing([{ probe: "app/quit", expect: "http_418" }]);
  expect(ran.phase("await_ready").status).toBe("fail");
  expect(ran.phase("await_ready").error).toMatch(/"?app"? exited/);
});

test("a probe that names no known service fails at once, with the nearest", async () => {
  const ran = await probing([{ probe: "{param.name}/health" }], { params: { name: "apq" } });
  expect(ran.phase("await_ready").error).toContain(
    'cannot hold: unknown target "apq": it is no entry of `targets`, and no service of the stack; did you mean "app"?',
  );
});
