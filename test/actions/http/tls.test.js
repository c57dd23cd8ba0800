import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { node, runActions } from "../suite.js";
import { secureServer } from "./tls-app.mjs";

test("the run's own ports may have any certificate, and no other host may", async () => {
  const stranger = secureServer((_, response) => response.end());
  await once(stranger.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => stranger.close());
  const other = `localhost:${stranger.address().port}`;
  const own = "localhost:{app_port}";
  const { told } = await runActions(
    {
      https: { invoke: { http: `https://${own}/`, headers: { host: "shop.test" } }, expect: { equals: "shop.test" } },
      wss: { invoke: { ws: `wss://${own}/` }, expect: { equals: "hello" } },
      otherHttps: { invoke: { http: `https://${other}/` } },
      otherWss: { invoke: { ws: `wss://${other}/` } },
      redirected: { invoke: { http: `https://${own}/?to=https://${other}/`, followRedirects: true } },
      otherMcp: { invoke: { tool: "any", connection: "test.other" } },
    },
    {
      phases: { launch: { processes: { app: { run: node("http/tls-app.mjs") } } } },
      connections: { test: { other: { url: `https://${other}/mcp` } } },
    },
  );
  const refused = expect.stringMatching(/cannot reach .*self-signed certificate/);
  const others = { otherHttps: refused, otherWss: refused, redirected: refused, otherMcp: refused };
  expect(told).toEqual({ https: "pass", wss: "pass", ...others });
});
