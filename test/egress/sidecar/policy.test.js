import { createServer } from "node:net";
import { expect, test } from "vitest";
import { parseRule } from "../../../src/egress/sidecar/rules.js";
import { exchange, gate, listen, origin } from "./loopback.js";

test("an allowed host is reached, and reported with the service that asked", async () => {
  const { port, seen } = await origin();
  const { fetch, passages } = await gate({ allow: [`api.test:${port}`] });
  expect(await fetch(`http://API.test.:${port}/a/../b?c=%7e`, { body: "sent" })).toMatchObject({ body: "ok" });
  expect(seen).toMatchObject([{ url: "/a/../b?c=%7e", body: "sent", headers: { host: `api.test:${port}` } }]);
  expect(passages).toEqual([{ type: "allow", host: "api.test", port, service: "app" }]);
});

test.each(["api.test.evil.test", "evilapi.test", "api.test@evil.test", "sub.api.test", "corp.test", "xcorp.test"])(
  "%s is denied, and its name is never looked up",
  async (host) => {
    const { port, seen } = await origin();
    const { fetch, passages, resolved } = await gate({ allow: [`api.test:${port}`, "*.corp.test"] });
    const response = await fetch(`http://${host}:${port}/`, { headers: { host: `api.test:${port}` } });
    expect(response.status).toBe(403);
    expect(passages).toMatchObject([{ type: "deny", host: host.split("@").at(-1), port }]);
    expect([seen, resolved]).toEqual([[], []]);
  },
);

test("another port of an allowed host is denied, in words", async () => {
  const { port } = await origin();
  const { fetch } = await gate({ allow: ["api.test:443"] });
  expect((await fetch(`http://api.test:${port}/`)).body).toBe(
    `testenv egress proxy: denied api.test:${port}: it is not in egress.allow\n`,
  );
});

test.each([
  ["a wildcard", (port) => ({ allow: [`*.test:${port}`] }), 403],
  ["a name alone", () => ({ allow: ["api.test"] }), 403],
  ["a name that the stack pins", () => ({ allow: ["*.test"], machine: { pinned: ["api.test"] } }), 200],
  [
    "a pinned name, on a live port",
    (p) => ({ allow: ["api.test"], machine: { pinned: ["api.test"], livePorts: [p] } }),
    403,
  ],
  ["the name and the port", (port) => ({ allow: [`api.test:${port}`], machine: { livePorts: [port] } }), 200],
])("a name that resolves to this machine, allowed by %s", async (_title, config, status) => {
  const { port, seen } = await origin();
  const { fetch } = await gate(config(port));
  expect((await fetch(`http://api.test:${port}/`)).status).toBe(status);
  expect(seen).toHaveLength(status === 200 ? 1 : 0);
});

test("services on a shared network are served without an entry or a report, and no others", async () => {
  const { port } = await origin();
  const { fetch, passages } = await gate();
  for (const host of ["web", "www", "stack-web-2", "localhost", "127.0.0.1"]) {
    expect((await fetch(`http://${host}:${port}/`)).status).toBe(200);
  }
  expect(passages).toEqual([]);
  for (const host of ["db", "stack-web-smuggled"]) expect((await fetch(`http://${host}:${port}/`)).status).toBe(403);
});

test("only the stack's own networks may use the proxy", async () => {
  const { port, seen } = await origin();
  const networks = [{ name: "front", subnets: ["192.0.2.0/24"], address: "127.0.0.1" }];
  const { fetch } = await gate({ allow: [`api.test:${port}`], networks });
  await expect(fetch(`http://api.test:${port}/`)).rejects.toThrow();
  expect(seen).toEqual([]);
});

test("CONNECT opens a tunnel to an allowed host only", async () => {
  const port = await listen(createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket)));
  const { ports } = await gate({ allow: [`api.test:${port}`] });
  const connect = (host) => exchange(ports[0], `CONNECT ${host}:${port} HTTP/1.1\r\n\r\nearly bytes`);
  expect(await connect("api.test")).toBe("HTTP/1.1 200 Connection established\r\n\r\nearly bytes");
  expect(await connect("other.test")).toMatch(/^HTTP\/1.1 403 /);
});

test("an upgraded connection carries bytes both ways", async () => {
  const { port, server } = await origin();
  server.on("upgrade", (request, socket, head) => socket.end(`HTTP/1.1 101 Switching\r\n\r\n${request.url} ${head}`));
  const { ports } = await gate({ allow: [`api.test:${port}`] });
  const request = `GET http://api.test:${port}/ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n`;
  expect(await exchange(ports[0], request)).toBe("HTTP/1.1 101 Switching\r\n\r\n/ws ");
});

test("a malformed request or a dead origin is an error for that client alone", async () => {
  const dead = await origin();
  const { port } = await origin();
  const { fetch, ports } = await gate({ allow: [`api.test:${dead.port}`, `api.test:${port}`] });
  dead.server.close();
  expect(await exchange(ports[0], "\0\0nonsense\r\n\r\n")).toMatch(/^HTTP\/1.1 400 /);
  expect((await fetch("ftp://api.test/")).status).toBe(400);
  expect((await fetch("http://api.test:99999/")).status).toBe(400);
  expect(await fetch(`http://api.test:${dead.port}/`)).toMatchObject({
    status: 502,
    body: expect.stringContaining("ECONNREFUSED"),
  });
  expect((await fetch(`http://api.test:${port}/`)).status).toBe(200);
});

test.each([
  ["*.Bücher.test:8080", { host: "xn--bcher-kva.test", wildcard: true, port: 8080 }],
  ["0x7f.1", { host: "127.0.0.1", wildcard: false }],
  ["[::1]:80", { host: "::1", wildcard: false, port: 80 }],
  ...["*", "*.", "a.*.test", "http://a.test", "a.test/x", "a.test:0", "a b"].map((text) => [text, undefined]),
])("the entry %s is read in one spelling, or not at all", (text, rule) => {
  expect(parseRule(text)).toEqual(rule);
});
