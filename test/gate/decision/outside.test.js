import { expect, test } from "vitest";
import { callsOutside } from "../../../src/gate/decision/outside.js";

const manifest = { targets: { staging: "https://staging.test", own: "http://localhost:{api_port}", alias: "api/v1" } };
const served = (group, server) => ({ connections: { [group]: { one: server } } });

test.each([
  [{ run: "make test" }, {}, false],
  [{ http: "api/health" }, {}, false],
  [{ http: ":{api_port}/health" }, {}, false],
  [{ http: "own/health" }, {}, false],
  [{ http: "alias/health" }, {}, false],
  [{ http: "staging/health" }, {}, true],
  [{ http: "preview/health" }, {}, true],
  [{ http: ":3000/health" }, {}, true],
  [{ http: "{param.url}/health" }, {}, true],
  [{ sequence: [{ invoke: { http: "api/a" } }, { invoke: { http: "http://localhost:3000/b" } }] }, {}, true],
  [{ tool: "search" }, served("test", { command: "node" }), false],
  [{ tool: "search" }, served("test", { url: "api/mcp" }), false],
  [{ tool: "search" }, served("live", { url: "http://localhost:9000/mcp" }), false],
  [{ tool: "search" }, served("test", { url: "http://localhost:9000/mcp" }), true],
])("%j with %j calls outside the run: %s", (invoke, more, expected) => {
  const env = { TESTENV_TARGET_PREVIEW: "https://preview.test" };
  expect(callsOutside({ invoke }, { ...manifest, ...more }, env)).toBe(expected);
});
