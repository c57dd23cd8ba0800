import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { listen, runActions } from "./suite.js";

const routes = {
  "/echo": (socket) => socket.on("message", (data) => socket.send(`${data}`)),
  "/who": (socket, { headers }) => socket.send(JSON.stringify({ ...headers, protocol: socket.protocol })),
  "/two": (socket) => {
    socket.send("one");
    setTimeout(() => [socket.send(Buffer.from("two")), socket.close()], 50);
  },
  "/escaped": (socket) => [socket.send('{\n"name": "caf\\u00e9"\n}'), socket.send("{}"), socket.close()],
  "/kick": (socket) => socket.close(4401, "who are you"),
  "/drop": (socket) => socket.terminate(),
  // Like a GraphQL server, it takes nothing more until it has answered the first message.
  "/graphql": (socket) =>
    socket.once("message", () => {
      const early = () => socket.close(4401);
      socket.on("message", early);
      setTimeout(() => {
        socket.off("message", early).send('{"type":"connection_ack"}');
        socket.on("message", () => socket.send('{"type":"next","payload":{"errors":[{"message":"not yours"}]}}'));
      }, 50);
    }),
};

async function serve() {
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer((_, response) => response.setHeader("set-cookie", "sid=1").end());
  server.on("upgrade", (request, socket, head) => {
    const route = routes[request.url];
    if (route) sockets.handleUpgrade(request, socket, head, route);
    else socket.end("HTTP/1.1 403 Forbidden\r\ncontent-length: 2\r\n\r\nno");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

const subscribe = { protocols: "graphql-transport-ws", send: ["init", { $await: "connection_ack" }, "subscribe"] };

// biome-ignore format: a table
const rows = {
  text: ["/echo", { send: ["a", "b"] }, { equals: "b" }, "pass"],
  json: ["/echo", { send: ["a", { q: "{param.q}" }, '{"r":"{param.q}"}'] }, { json: { r: 'a"b' }, contains: '"q"' }, "pass"],
  handshake: ["/who", { headers: { "x-key": "k" }, protocols: ["v2", "v1"] }, { json: { "x-key": "k", protocol: "v2", cookie: "sid=1" } }, "pass"],
  "nothing asked": ["/echo", {}, undefined, "pass"],
  "another message": ["/two", {}, { equals: "three" }, 'fail: expected a message with "three", got none (the nearest: "one")'],
  "count, of a start": ["/two", {}, { count: 1 }, "fail: expected count 1, got count 2"],
  "JSON's escapes": ["/escaped", { send: [{ $await: "café" }] }, { contains: "café" }, "pass"],
  "not, of JSON's escapes": ["/escaped", {}, { not: { contains: "café" } }, 'fail: expected text that does not contain "café", got text that does'],
  silence: ["/echo", { listen: 0.1 }, { count: 0 }, "pass"],
  refused: ["/private", {}, undefined, "fail: expected status 101, got status 403"],
  "refused, as expected": ["/private", {}, { status: 403, equals: "no" }, "pass"],
  kicked: ["/kick", {}, { contains: "a" }, 'fail: expected no close with an error, got close code 4401 "who are you"'],
  "kicked, as expected": ["/kick", {}, { close: 4401 }, "pass"],
  "not kicked": ["/two", {}, { close: 4401, contains: "one" }, "fail: expected close code 4401, got close code 1005"],
  dropped: ["/drop", {}, { contains: "a" }, "fail: expected no close with an error, got close code 1006"],
  "never answered": ["/two", { send: [{ $await: "ready" }, "a"] }, { contains: "one" }, 'fail: expected a message with "ready", got none'],
  "a GraphQL error": ["/graphql", subscribe, { json: { type: "next" } }, 'fail: expected no GraphQL error, got "not yours"'],
  "a GraphQL error, with no subprotocol": ["/graphql", { send: subscribe.send.with(2, { type: "subscribe", payload: { query: "subscription { a }" } }) }, { json: { type: "next" } }, 'fail: expected no GraphQL error, got "not yours"'],
  "a GraphQL error, as expected": ["/graphql", subscribe, { error: "yours" }, "pass"],
};

test("a WebSocket sends, judges each message and how it closed, and stays off the live stack", async () => {
  const [address, live] = [await serve(), await listen()];
  const each = (pick) => Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, pick(row)]));
  const actions = each(([path, more, wanted]) => ({
    invoke: { ws: `ws://${address}${path}`, ...more },
    expect: wanted,
  }));
  const ran = await runActions(
    {
      ...actions,
      live: { invoke: { ws: "live-api/" } },
      liveByUrl: { invoke: { ws: `ws://localhost:${live.port}/` } },
    },
    {
      params: { q: 'a"b' },
      live: { targets: { api: live.url } },
      test: { concurrency: 8, before: [{ name: "login", invoke: { http: address } }] },
    },
  );
  const unsent = expect.stringMatching(/^fail: WebSocket .* was not sent: the live stack takes only GET and HEAD$/);
  expect(ran.told).toEqual({ ...each((row) => row[3]), live: unsent, liveByUrl: unsent });
  expect(live.seen).toEqual([]);
  expect(ran.action("kicked").signature).not.toBe(ran.action("dropped").signature);
});
