import { expect, test } from "vitest";
import { redirected } from "../../../src/actions/kinds/http/redirect.js";
import { Redactor } from "../../../src/secrets/redactor.js";

const port = (containerPort, leased, was) => ({ containerPort, protocol: "tcp", host: "127.0.0.1", port: leased, was });
const layout = {
  services: {
    web: { ports: [port(80, 20080, [8080]), port(443, 20443)] },
    auth: { ports: [port(9000, 29000, [9000]), port(9001, 29001)] },
  },
};
const context = { redactor: new Redactor(), ledger: { record: { layout } }, loaded: { manifest: { phases: {} } } };
const from = { context, stacks: { stack: () => ({ layout }) } };
const keys = { authorization: "a", "x-key": "k" };

// biome-ignore format: a table
test.each([
  ["the container's own port", "http://127.0.0.1/docs/", {}, "http://127.0.0.1:20080/docs/", { ...keys, host: "127.0.0.1" }],
  ["its other port", "https://localhost/", {}, "https://127.0.0.1:20443/", { "x-key": "k", host: "localhost" }],
  ["the port that the compose file publishes", "http://localhost:8080/", {}, "http://localhost:8080/", keys],
  ["another service", "http://localhost:9000/", {}, "http://localhost:9000/", { "x-key": "k" }],
  ["another container's own port", "http://localhost:9001/", {}, "http://localhost:9001/", {}],
  ["a URL with credentials", "http://a:b@localhost:9000/", {}, "http://a:b@localhost:9000/", { "x-key": "k", authorization: "Basic YTpi" }],
  ["the Host header's name", "http://shop.test/a", { host: "shop.test" }, "http://127.0.0.1:20080/a", { ...keys, host: "shop.test" }],
  ["that name over HTTPS", "https://shop.test/", { host: "shop.test" }, "https://127.0.0.1:20443/", { "x-key": "k", host: "shop.test" }],
])("a service redirects to %s", async (_, location, more, url, headers) => {
  const first = { url: new URL("http://127.0.0.1:20080/"), method: "GET", headers: { ...keys, ...more }, access: "none", byName: true };
  const next = await redirected(from, { first, last: first }, 301, location);
  expect([next.url.href, next.headers]).toEqual([url, headers]);
});
