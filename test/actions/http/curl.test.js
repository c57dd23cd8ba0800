import { once } from "node:events";
import { createServer } from "node:net";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { listen, runActions } from "../suite.js";

// Each case is given to the real curl and to testenv, on the same servers.

const curl = (...args) => execa("curl", ["-qsS", "--noproxy", "*", "--compressed", ...args], { reject: false });
const bytes = (text) => Buffer.from(text).toString("latin1");
const to = (location, ...cookies) => ({ status: 302, location, "set-cookie": cookies });
const site = { host: "shop.test" };

// By name: the answers to the first hops, and what the first request has.
// biome-ignore format: a table
const journeys = (here, other) => ({
  relative: [[to("../a/./b?x=1#part")]],
  "only a query": [[to("?x=1")]],
  "without a scheme": [[to(`//127.0.0.1:${other}/x`)]],
  "UTF-8": [[to(bytes("/café/日本"))]],
  "Latin-1": [[to("/caf\xe9")]],
  "space and escapes": [[to("/a b/%2F%41")]],
  "two locations": [[to(["/first", "/second"])]],
  "empty location": [[to("")]],
  "201 with a location": [[{ status: 201, location: "/x" }]],
  ...Object.fromEntries([301, 302, 303, 307, 308].map((status) =>
    [`POST and ${status}`, [[{ status, location: "/x" }], { body: "a=1" }]])),
  "GET after 302, then 307": [[to("/x"), { status: 307, location: "/y" }], { body: "a=1" }],
  "PUT and 301": [[{ status: 301, location: "/x" }], { method: "PUT", body: "a=1" }],
  "credentials stay here": [[to(`http://127.0.0.1:${here}/x`), to(`http://127.0.0.1:${other}/y`), to(`http://127.0.0.1:${here}/z`), to(`http://localhost:${here}/`)], { headers: { authorization: "Bearer abc" } }],
  "cookies by path": [[to("/a/b/c", "root=1; Path=/", "deep=2; Path=/a/b", "ab=3; Path=/ab"), to("/a/d", "implied=4"), to("/a/b/e")]],
  "cookie with an escaped path": [[to("/caf%C3%A9/x", "a=1; Path=/caf%C3%A9")]],
  "cookie values": [[to("/x", 'quoted="a b"; Path=/', "equals=a=b==; Path=/", "empty=; Path=/", "comma=a,b; Path=/", bytes("utf=é; Path=/"))]],
  "cookies replaced and removed": [[to("/x", "a=1; Path=/", "b=1; Path=/", "c=1; Path=/"), to("/y", "a=2; Path=/", "b=; Path=/; Max-Age=0", "c=; Path=/; Expires=Thu, 01 Jan 1970 00:00:01 GMT")]],
  "Max-Age wins over Expires": [[to("/x", "a=1; Path=/; Max-Age=99999999999999; Expires=Thu, 01 Jan 1970 00:00:01 GMT")]],
  "Secure on loopback": [[to("/x", "a=1; Path=/; Secure; SameSite=None", "__Host-b=2; Path=/; Secure", "__Host-c=3; Path=/")]],
  "cookies ignore ports and not hosts": [[to(`http://127.0.0.1:${other}/x`, "a=1; Path=/"), to(`http://localhost:${here}/y`)]],
  "cookie for an address": [[to("/x", "a=1; Path=/; Domain=127.0.0.1", "b=2; Path=/; Domain=shop.test")]],
  "cookie header, and a new cookie": [[to("/x", "sid=1; Path=/")], { headers: { cookie: "mine=1" } }],
  "Host, relative": [[to("/x", "a=1; Path=/")], { headers: site }],
  "Host, cookie domains": [[to("/x", "a=1; Path=/; Domain=.shop.test", "b=2; Path=/; Domain=other.test", "c=3; Path=/; Domain=127.0.0.1")], { headers: { host: "www.shop.test:8080" } }],
  "Host of one word": [[to("/x", "a=1; Path=/; Domain=web")], { headers: { host: "web" } }],
  "Host, Secure": [[to("/x", "a=1; Path=/; Secure")], { headers: site }],
  "Host, absolute": [[to("http://shop.test/x", "a=1; Path=/"), to("/y")], { headers: site }],
  "Host, by address": [[to(`http://127.0.0.1:${other}/x`, "a=1; Path=/"), to("/y")], { headers: site }],
  "Host, to another": [[to(`http://localhost:${other}/x`)], { headers: site }],
});

test("follows redirects and keeps cookies as curl does", async () => {
  const seen = {};
  const answer = async (request, response) => {
    const { "user-agent": who, host, authorization, cookie } = request.headers;
    const body = (await request.toArray()).join("");
    // curl writes escapes in lower case, and has its own order of cookies.
    const url = request.url.replace(/%\w\w/g, (escaped) => escaped.toUpperCase());
    seen[who] ??= [];
    const cookies = request.rawHeaders.filter((_, at, all) => /^cookie$/i.test(all[at - 1]));
    const hop = seen[who].push({
      at: `${request.method} ${request.socket.localPort}${url}`,
      ...{ host, authorization, body, cookies: cookie && cookies.join("; ").split("; ").sort() },
    });
    const { status = 200, ...headers } = cases[who.replace(/^\w+ /, "")][0][hop - 1] ?? {};
    response.writeHead(status, headers).end();
  };
  const [here, other] = [await listen(answer), await listen(answer)];
  const cases = journeys(here.port, other.port);
  const http = `${here.url}/start/page`;

  const actions = {};
  for (const [name, [, { headers, method, body } = {}]] of Object.entries(cases)) {
    const invoke = { http, method, body, headers: { ...headers, "user-agent": `testenv ${name}` } };
    actions[name] = { invoke: { ...invoke, followRedirects: true } };
    const sent = Object.entries(headers ?? {}).flatMap(([key, value]) => ["-H", `${key}: ${value}`]);
    // Unlike -X, this lets curl choose the method of the next hop.
    const data = method ? ["-T", import.meta.filename] : body ? ["-d", body] : [];
    if (method) Object.assign(actions[name].invoke, { body: undefined, bodyFile: import.meta.filename });
    const dial = ["--connect-to", `shop.test:80:127.0.0.1:${here.port}`];
    await curl("-L", "-b", "", "-A", `curl ${name}`, ...dial, ...sent, ...data, http);
  }
  await runActions(actions);

  const by = (who) => Object.fromEntries(Object.keys(cases).map((name) => [name, seen[`${who} ${name}`]]));
  expect(Object.values(by("curl")).filter((hops) => hops.length === 1)).toHaveLength(2);
  expect(by("testenv")).toEqual(by("curl"));
});

const ok = (headers, body = "hi") =>
  Buffer.concat([
    Buffer.from(`HTTP/1.1 200 OK\r\n${headers}content-length: ${body.length}\r\n\r\n`),
    Buffer.from(body),
  ]);
const coded = (coding, body) => ok(`content-encoding: ${coding}\r\n`, body);

// The connection stays open after each, unless its name says otherwise.
const answers = {
  "304 with a length": "HTTP/1.1 304 Not Modified\r\ncontent-length: 50\r\n\r\n",
  "204 that is chunked": "HTTP/1.1 204 No Content\r\ntransfer-encoding: chunked\r\n\r\n",
  "80 kB of headers": ok(`a: ${"a".repeat(80_000)}\r\n`),
  "3000 headers": ok("a: b\r\n".repeat(3000)),
  "bare line feeds": "HTTP/1.1 200 OK\ncontent-length: 2\n\nhi",
  "a folded header": ok("a: b\r\n  c\r\n"),
  "a control character": ok("a: b\x01c\r\n"),
  "no reason": "HTTP/1.1 200\r\ncontent-length: 2\r\n\r\nhi",
  "early hints": `HTTP/1.1 103 Early Hints\r\nlink: </a>\r\n\r\n${ok("")}`,
  "a length and chunks":
    "HTTP/1.1 200 OK\r\ncontent-length: 9\r\ntransfer-encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n",
  trailers: "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n2;x=y\r\nhi\r\n0\r\na: b\r\n\r\n",
  "stray bytes": `${ok("")}stray`,
  "HTTP/1.0, closed": "HTTP/1.0 200 OK\r\n\r\nhi",
  "cut short, closed": "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhi",
  "cut between chunks, closed": "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n2\r\nhi\r\n",
  deflate: coded("deflate", deflateSync("hi")),
  "raw deflate": coded("deflate", deflateRawSync("hi")),
  "x-gzip": coded("X-Gzip", gzipSync("hi")),
  "two codings": coded("gzip, br", brotliCompressSync(gzipSync("hi"))),
  zstd: coded("zstd", Buffer.from("28b52ffd20021100006869", "hex")),
  identity: coded("identity", "hi"),
  "no gzip after all": coded("gzip", Buffer.from("\x1f\x8bnonsense, and more of it", "latin1")),
};

test("takes the answers that curl takes, and no broken one", async () => {
  const names = Object.keys(answers);
  const server = createServer((socket) => {
    socket.on("error", () => {});
    socket.on("data", (request) => {
      const name = names[/\d+/.exec(request)[0]];
      socket[name.endsWith("closed") ? "end" : "write"](answers[name]);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const url = (name) => `http://127.0.0.1:${server.address().port}/${names.indexOf(name)}`;

  const [actions, wanted] = [{}, {}];
  for (const name of names) {
    const { stdout, failed } = await curl(url(name));
    actions[name] = { invoke: { http: url(name) }, expect: { status: ["2xx", 304], equals: stdout } };
    wanted[name] = failed ? expect.stringMatching(/^fail: .* gave no complete answer/) : "pass";
  }
  expect(Object.values(wanted).filter((status) => status !== "pass")).toHaveLength(3);
  expect((await runActions(actions)).told).toEqual(wanted);
});
