import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { swapStream, swapText } from "../../../src/egress/sidecar/swap.js";
import { folder } from "../../support/repo.js";
import { exchange, gate, origin, PLACEHOLDER, SECRET } from "./loopback.js";

const bearer = { authorization: `Bearer ${PLACEHOLDER}` };

async function guarded(respond, { make, tls = false, authorities } = {}) {
  const api = await origin(respond, make);
  const credentials = [{ placeholder: PLACEHOLDER, secret: SECRET, hosts: ["api.test", "wrong.test"], tls }];
  const allow = ["api.test", "wrong.test", "other.test"].map((host) => `${host}:${api.port}`);
  return { ...api, ...(await gate({ allow, credentials, authorities })), url: `http://api.test:${api.port}/` };
}

test.each([
  ["text/plain", `a ${PLACEHOLDER} é`, (body) => body.slice(2, -2)],
  ["application/json", `{"key":"${PLACEHOLDER}"}`, (body) => JSON.parse(body).key],
  ["application/x-www-form-urlencoded", `key=${PLACEHOLDER}&b=1`, (body) => new URLSearchParams(body).get("key")],
])(
  "the secret goes into headers and a %s body, and its echo comes back as the placeholder",
  async (type, body, read) => {
    const { fetch, url, seen } = await guarded((got, response) =>
      response.setHeader("x-echo", got.headers.authorization).end(got.body),
    );
    const response = await fetch(url, { body, headers: { ...bearer, "content-type": type } });
    expect(seen[0].headers).toMatchObject({ authorization: `Bearer ${SECRET}`, "content-length": expect.any(String) });
    expect(read(seen[0].body)).toBe(SECRET);
    expect(response).toMatchObject({ body, headers: { "x-echo": bearer.authorization } });
  },
);

test("a chunked body and basic authentication carry the secret too", async () => {
  const { fetch, url, seen } = await guarded((got, response) => response.end(got.headers.authorization));
  const authorization = `Basic ${btoa(`user:${PLACEHOLDER}`)}`;
  const response = await fetch(url, { body: PLACEHOLDER, headers: { authorization, "transfer-encoding": "chunked" } });
  expect(seen).toMatchObject([{ body: SECRET, headers: { authorization: `Basic ${btoa(`user:${SECRET}`)}` } }]);
  expect(response.body).toBe(authorization);
});

test("another allowed host gets the placeholder, whatever Host says and wherever a redirect points", async () => {
  const { fetch, url, seen, port } = await guarded((got, response) =>
    response.writeHead(302, { location: `http://other.test/?key=${encodeURIComponent(got.body)}` }).end(),
  );
  const redirect = await fetch(url, { body: PLACEHOLDER, headers: { host: "other.test" } });
  expect(redirect).toMatchObject({ status: 302, headers: { location: `http://other.test/?key=${PLACEHOLDER}` } });
  await fetch(`http://other.test:${port}/`, { body: PLACEHOLDER, headers: { ...bearer, host: `api.test:${port}` } });
  expect(seen).toMatchObject([
    { body: SECRET, headers: { host: `api.test:${port}` } },
    { body: PLACEHOLDER, headers: { ...bearer, host: `other.test:${port}` } },
  ]);
});

test("a tunnel passes the placeholder untouched", async () => {
  const { ports, port, seen } = await guarded();
  const inner = `GET / HTTP/1.0\r\nAuthorization: ${bearer.authorization}\r\n\r\n`;
  await exchange(ports[0], `CONNECT api.test:${port} HTTP/1.1\r\n\r\n${inner}`);
  expect(seen).toMatchObject([{ headers: bearer }]);
});

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
  ["gzip, br", (body) => brotliCompressSync(gzipSync(body))],
])("a response in %s is scrubbed", async (coding, compress) => {
  const { fetch, url } = await guarded((_got, response) =>
    response.setHeader("content-encoding", coding).end(compress(`<${SECRET}>`)),
  );
  const response = await fetch(url);
  expect(response.body).toBe(`<${PLACEHOLDER}>`);
  expect(response.headers).not.toHaveProperty("content-encoding");
  expect((await fetch(url, { method: "HEAD" })).status).toBe(200);
});

test("a response that cannot be searched does not pass", async () => {
  const { fetch, url } = await guarded((_got, response) => response.setHeader("content-encoding", "zstd").end(SECRET));
  const { status, body } = await fetch(url);
  expect([status, body]).toEqual([502, expect.stringContaining("cannot search")]);
});

test("encoded echoes are scrubbed", async () => {
  const forms = ["", "a", "ab"].map((lead) => btoa(lead + SECRET)).concat(Buffer.from(SECRET).toString("hex"));
  const { fetch, url } = await guarded((_got, response) => response.end(forms.join("\n")));
  expect((await fetch(url)).body.split("\n")).toEqual(forms.map(() => expect.stringContaining(PLACEHOLDER)));
});

test("an echo in a page is scrubbed, though HTML escapes it", async () => {
  const escaped = SECRET.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const { fetch, url } = await guarded((_got, response) => response.end(`<p>${escaped}</p>`));
  expect((await fetch(url)).body).toBe(`<p>${PLACEHOLDER}</p>`);
});

test("a streamed response flows at once, and a secret that is split across its chunks is caught", async () => {
  let stream;
  const { open, url } = await guarded((_got, response) => {
    stream = response;
    stream.write(`event ${SECRET.slice(0, 5)}`);
  });
  const response = await open(url);
  await once(response, "readable");
  expect(String(response.read())).toBe("event ");
  stream.end(SECRET.slice(5));
  expect(await text(response)).toBe(PLACEHOLDER);
});

test("however a stream is cut, it is swapped as the whole text would be", async () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "."), minLength, maxLength: 5 });
  const property = fc.asyncProperty(fc.array(word(1), { minLength: 1 }), fc.array(word(0)), async (needles, chunks) => {
    const swaps = new Map(needles.map((needle, index) => [needle, `<${index}>`]));
    expect(await text(Readable.from(chunks).pipe(swapStream(swaps)))).toBe(swapText(chunks.join(""), swaps));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("with tls the request goes on encrypted, and only to a host that proves its name", async () => {
  const cwd = folder();
  await execa({ cwd })`openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=api.test -days 2`;
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name), "utf8"));
  const options = { make: (handle) => createTlsServer({ key, cert }, handle), tls: true };
  const echo = (got, response) => response.end(got.headers.authorization);

  const trusting = await guarded(echo, { ...options, authorities: cert });
  expect((await trusting.fetch(trusting.url, { headers: bearer })).body).toBe(bearer.authorization);
  expect((await trusting.fetch(`http://wrong.test:${trusting.port}/`, { headers: bearer })).status).toBe(502);
  expect(trusting.seen).toMatchObject([{ headers: { authorization: `Bearer ${SECRET}` } }]);

  const wary = await guarded(echo, options);
  expect((await wary.fetch(wary.url, { headers: bearer })).body).toContain("SELF_SIGNED");
  expect(wary.seen).toEqual([]);
});
