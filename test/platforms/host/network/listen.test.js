import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { accepts } from "../../../../src/host/ports.js";
import { listenMeans } from "../../../../src/platforms/host/network/listen.js";
import { freePorts } from "../../../support/ports.js";
import { answering, bareRun, closing, forwardTo, routesOf } from "./loopback-means.js";

const get = async (host, port) => (await fetch(`http://${host}:${port}/`)).text();
const isOpen = (port) => accepts({ host: "127.0.0.1", port });

test("the stack's ports lead to the copy over IPv4 and IPv6, TCP and UDP, until the run ends", async () => {
  const [port] = await freePorts(1);
  const echo = createSocket("udp4", (message, from) => echo.send(`echo ${message}`, from.port, from.address));
  await once(echo.bind(0, "127.0.0.1"), "listening");
  onTestFinished(() => echo.close());
  const udp = { port, protocol: "udp", to: { host: "127.0.0.1", port: echo.address().port } };
  const routes = routesOf([await forwardTo("copy", port), udp]);
  const means = closing(listenMeans(bareRun));
  expect(await Promise.all([means.open(routes), means.open(routes)])).toEqual([undefined, undefined]);
  expect([await get("127.0.0.1", port), await get("[::1]", port)]).toEqual(["copy", "copy"]);
  for (const [type, host] of Object.entries({ udp4: "127.0.0.1", udp6: "::1" })) {
    const client = createSocket(type);
    client.send(type, port, host);
    expect(String((await once(client, "message"))[0])).toBe(`echo ${type}`);
    client.close();
  }
  await means.close();
  expect(await isOpen(port)).toBe(false);
});

test.each(["0.0.0.0", "::", "::1"])("with one port held on %s it takes none", async (host) => {
  const [free, held] = (await freePorts(2)).sort();
  await answering("other", { host, port: held });
  const routes = routesOf([await forwardTo("copy", free), await forwardTo("copy", held)]);
  expect(await closing(listenMeans(bareRun)).open(routes)).toBe(`another program listens on port ${held}`);
  expect(await isOpen(free)).toBe(false);
});

test("a live port stands in the way only while it is open", async () => {
  const live = await answering("live");
  const routes = routesOf([], [{ port: live.port, protocol: "tcp", holder: "the live target api" }]);
  const means = closing(listenMeans(bareRun));
  expect(await means.obstacle(routes)).toBe(`the live target api listens on port ${live.port}`);
  live.close();
  expect(await means.open(routes)).toBeUndefined();
});

test("a service that a script starts is listened for while the script runs", async () => {
  const [port] = await freePorts(1);
  const record = {};
  const means = closing(listenMeans({ ...bareRun, ledger: { record } }));
  await means.open(routesOf([]));
  const { to } = await forwardTo("copy", port);
  record.layout = { services: { db: { ports: [{ containerPort: 80, protocol: "tcp", ...to, was: [port] }] } } };
  await means.sync();
  expect(await get("127.0.0.1", port)).toBe("copy");
});

test("of two runs that start together, one gets every port", async () => {
  const ports = await freePorts(4);
  const open = async (name, order) =>
    closing(listenMeans(bareRun)).open(routesOf(await Promise.all(order.map((port) => forwardTo(name, port)))));
  const obstacles = await Promise.all([open("0", ports), open("1", ports.toReversed())]);
  expect(obstacles.filter(Boolean)).toHaveLength(1);
  const winner = String(obstacles.indexOf(undefined));
  expect(await Promise.all(ports.map((port) => get("127.0.0.1", port)))).toEqual(ports.map(() => winner));
});
