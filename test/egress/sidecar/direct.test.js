import { createSocket } from "node:dgram";
import { Resolver } from "node:dns/promises";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { sniff } from "../../../src/egress/sidecar/sniff.js";
import { exchange, gate, listen } from "./loopback.js";

function resolverAt(port) {
  const resolver = new Resolver();
  resolver.setServers([`127.0.0.1:${port}`]);
  return resolver;
}

async function udp(onMessage) {
  const socket = createSocket("udp4", onMessage);
  await once(socket.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => socket.close());
  return socket;
}

test("allowed names resolve to the gate, others do not exist, and no query is sent on", async () => {
  const { ports, passages, resolved } = await gate({ allow: ["*.corp.test"] });
  const resolver = resolverAt(ports[1]);
  (await udp()).send("not a query, and cut short", ports[1], "127.0.0.1");
  expect(await resolver.resolve4("Mail.corp.test")).toEqual(["127.0.0.1"]);
  await expect(resolver.resolve6("mail.corp.test")).rejects.toMatchObject({ code: "ENODATA" });
  await expect(resolver.resolveTxt("data.evil.test")).rejects.toMatchObject({ code: "ENOTFOUND" });
  await expect(resolver.resolve4("db")).rejects.toMatchObject({ code: "ENOTFOUND" });
  expect(passages).toEqual([{ type: "deny", host: "data.evil.test", service: "app", reason: expect.any(String) }]);
  expect(resolved).toEqual([]);
});

test("a connection that could be meant for either of two hosts is refused, not guessed", async () => {
  const { ports, passages, resolved } = await gate({ allow: ["one.test", "two.test"], directPorts: [0] });
  for (const host of ["one.test", "two.test"]) await resolverAt(ports[2]).resolve4(host);
  await exchange(ports[1], "\0\0\0\bstartup").catch(() => {});
  expect(passages).toMatchObject([{ type: "deny", reason: expect.stringContaining("one.test and two.test") }]);
  expect(resolved).toEqual([]);
});

test("a direct request for a host that is not allowed is denied by its Host header", async () => {
  const { ports, passages } = await gate({ directPorts: [0] });
  expect(await exchange(ports[1], "GET / HTTP/1.1\r\nHost: evil.test\r\n\r\n")).toMatch(/^HTTP\/1.1 403 /);
  expect(passages).toMatchObject([{ type: "deny", host: "evil.test", port: ports[1] }]);
});

test.each([
  ["HTTP", (port) => connect(port, "127.0.0.1").end("GET / HTTP/1.0\r\n\r\n"), { kind: "http" }],
  ["TLS", (port) => connectTls({ port, host: "127.0.0.1", servername: "a.test" }), { kind: "tls", host: "a.test" }],
  ["TLS without a name", (port) => connectTls({ port, host: "127.0.0.1" }), { kind: "opaque" }],
  ["a broken handshake", (port) => connect(port, "127.0.0.1").end("\x16\x03\x01\0\x01x"), { kind: "opaque" }],
  ["a Redis command", (port) => connect(port, "127.0.0.1").end("GET key\r\n"), { kind: "opaque" }],
])("the first bytes of %s are recognised, and left to be read", async (_title, open, opening) => {
  const server = createServer({ allowHalfOpen: true });
  const client = open(await listen(server)).on("error", () => {});
  const [socket] = await once(server, "connection");
  expect(await sniff(socket, 60_000)).toEqual(opening);
  expect(socket.read()).not.toBeNull();
  for (const end of [client, socket]) end.destroy();
});

test("a published port is relayed, and hangs up while the service does not listen", async () => {
  const service = createServer({ allowHalfOpen: true }, async (socket) => {
    socket.on("data", (data) => socket.write(`got ${data}`)).on("end", () => socket.end(", bye"));
  });
  const port = await listen(service);
  const { ports } = await gate({ relays: [{ protocol: "tcp", listen: 0, host: "web.front", port }] });
  expect(await exchange(ports[2], "hello")).toBe("got hello, bye");
  service.close();
  expect(await text(connect(ports[2], "127.0.0.1"))).toBe("");
});

test("datagrams are relayed, and each reply goes to its own sender", async () => {
  const service = await udp((message, from) => service.send(`got ${message}`, from.port, from.address));
  const relay = { protocol: "udp", listen: 0, host: "web.front", port: service.address().port };
  const { ports } = await gate({ relays: [relay] });
  const ask = async (message) => {
    const sender = await udp();
    sender.send(message, ports[2], "127.0.0.1");
    return String((await once(sender, "message"))[0]);
  };
  expect(await Promise.all([ask("one"), ask("two")])).toEqual(["got one", "got two"]);
});
