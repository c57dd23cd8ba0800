import { createGzip } from "node:zlib";
import { expect, test } from "vitest";
import { listen, runActions } from "../suite.js";

const [SSE, NDJSON, TEXT] = ["text/event-stream", "application/x-ndjson", "text/plain"];
const events = ['event: a\r\ndata: {"type":"hello"}\r\n\r\n', 'data: {"type":"done",', '"id":9007199254740993}\n\n'];
const lines = ['{"n":1}\n', '{"n":2,"error":"late"}\n'];
const OPEN = "fail: expected an end within 10 s, got a stream that is still open; ";

// What the server sends, 30 ms apart, and then does; the request's own keys; `expect`; the outcome.
// biome-ignore format: a table
const rows = {
  "an event's text": [SSE, events, "stay", {}, { contains: "event: a" }, "pass"],
  "text in half an event": [SSE, events, "stay", {}, { contains: "done" }, "pass"],
  "an event's fields": [SSE, events, "stay", {}, { json: { type: "done" }, returns: "id" }, "pass"],
  "fields of two events": [SSE, events, "end", {}, { json: { type: "hello" }, returns: "id" }, 'fail: expected a message with a value in id, got none (the nearest: the response has no field "id"; known: type)'],
  "no such event": [SSE, events, "stay", {}, { field: "type", equals: "bye" }, 'fail: expected a message with type = "bye", got none (the nearest: "hello")'],
  "no such text": [SSE, events, "stay", {}, { contains: "bye" }, 'fail: expected text that contains "bye", got text that does not'],
  "only a status": [SSE, [], "stay", {}, { status: 200 }, "pass"],
  "a wrong status": [SSE, events, "stay", {}, { status: 201, contains: "hello" }, "fail: expected status 201, got status 200"],
  "compressed lines": [NDJSON, lines, "gzip", {}, { json: { n: 2 } }, "pass"],
  "a last line without its end": [NDJSON, ['{"n":1}'], "end", {}, { json: { n: 1 } }, "pass"],
  "broken after it held": [NDJSON, lines, "break", {}, { json: { n: 1 } }, "pass"],
  "broken before": [NDJSON, lines, "break", {}, { json: { n: 3 } }, expect.stringMatching(/^fail: .* gave no complete answer/)],
  "chunks of text": [TEXT, ["a\n", "b\n"], "stay", {}, { matches: "^b$" }, "pass"],
  "lines under another type": ["application/json", lines, "stay", { stream: true }, { json: { n: 2 } }, "pass"],
  "half a document": ["application/json", ['{"a":1,'], "stay", {}, { contains: '"a"' }, `${OPEN}if it is endless, set \`stream: true\``],
  "a download that hangs": [TEXT, ["a"], "stay", {}, undefined, `${OPEN}if it is endless, set \`stream: true\``],
  "read to the end": [NDJSON, lines, "break", { stream: false }, { json: { n: 1 } }, expect.stringMatching(/^fail: .* gave no complete answer/)],
  "equals, of a start": [NDJSON, lines, "end", {}, { equals: '{"n":1}' }, expect.stringMatching(/^fail: expected "\{/)],
  "count, of a start": [NDJSON, lines, "end", {}, { count: 1 }, "fail: expected count 1, got count 2"],
  "$, at a cut": [SSE, ["data: 1", "0\n\n"], "end", {}, { matches: "^data: 1$" }, "fail: expected text that matches /^data: 1$/, got text that does not"],
  "a lookahead, of a start": [NDJSON, lines, "end", {}, { matches: "1\\}(?![^]*late)" }, expect.stringMatching(/^fail: expected text that matches/)],
  "not, of a start": [NDJSON, lines, "end", {}, { contains: "n", not: { contains: "late" } }, expect.stringMatching(/^fail: .*late/)],
  "not, of a later message": [NDJSON, lines, "stay", {}, { json: { n: 1 }, not: { returns: ["fault", "error"] } }, expect.stringMatching(/^fail: .*late/)],
  "not, of a field that some lack": [NDJSON, lines, "end", {}, { not: { field: "error", equals: "other" } }, "pass"],
  "not, of a field that one has": [NDJSON, lines, "end", {}, { not: { field: "error", equals: "late" } }, expect.stringMatching(/^fail: .*late/)],
  "not, under fields": [NDJSON, lines, "end", {}, { fields: { n: { not: { equals: 2 } } } }, expect.stringMatching(/^fail: .*got 2$/)],
  "a schema, of a broken line": [NDJSON, ['{"n":1}\n{"n":2\n'], "end", {}, { schema: { items: { required: ["n"] } } }, "fail: expected JSON, got message 2, which is not valid JSON"],
  "a schema": [NDJSON, lines, "stay", {}, { field: "n", schema: { minimum: 2 } }, "pass"],
  "not, of an endless one": [SSE, events, "stay", {}, { not: { contains: "late" } }, `${OPEN}\`not\` is about all of it, so set \`listen\` to the seconds that count`],
  "fields and bounds": [NDJSON, lines, "stay", {}, { fields: { n: { gt: 1 } } }, "pass"],
  "count, of an endless one": [NDJSON, lines, "stay", {}, { count: 2 }, `${OPEN}\`count\` is about all of it, so set \`listen\` to the seconds that count`],
  "count, while listening": [NDJSON, [lines.join("")], "stay", { listen: 0.5 }, { count: 2 }, "pass"],
};

test("a stream is left once `expect` holds, and never where the rest could change that", async () => {
  const server = await listen(async (request, response) => {
    if (request.method === "POST") return request.pipe(response);
    const [type, chunks, then] = rows[decodeURIComponent(request.url.slice(1))];
    response.writeHead(200, { "content-type": type, ...(then === "gzip" && { "content-encoding": "gzip" }) });
    response.flushHeaders();
    const out = then === "gzip" ? createGzip({ flush: 2 }) : response;
    if (out !== response) out.pipe(response);
    for (const chunk of chunks) {
      out.write(chunk);
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    if (then === "end") response.end();
    if (then === "break") response.destroy();
  });
  const call = (name) => ({
    invoke: { http: `${server.url}/${encodeURIComponent(name)}`, ...rows[name][3] },
    expect: rows[name][4],
    // Only what is meant to time out is short of time.
    timeout: rows[name][2] === "stay" && rows[name][5] !== "pass" ? 10 : 60,
  });
  const sequence = [
    { name: "event", ...call("text in half an event") },
    { name: "echo", invoke: { http: server.url, body: ["{{event.id}}"] }, expect: { equals: "[9007199254740993]" } },
  ];
  const actions = Object.fromEntries(Object.keys(rows).map((name) => [name, call(name)]));
  const ran = await runActions({ ...actions, read: { invoke: { sequence } } }, { test: { concurrency: 32 } });
  const wanted = Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, row[5]]));
  expect(ran.told).toEqual({ ...wanted, read: "pass" });
  expect(ran.evidence("no such event")).toBe(events.join(""));
});

test("`contains` reads through JSON's escapes in each message", async () => {
  const message = '{"id":1,"name":"caf\\u00e9"}';
  const bodies = {
    events: [SSE, `data: ${message.replace(",", ",\ndata: ")}\n\ndata: {"id":2}\n\n`],
    lines: [NDJSON, `${message}\n{"id":2}\n`],
    untyped: [TEXT, `${message}\n{"id":2}\n`],
    prose: [SSE, "data: caf\\u00e9\n\n"],
  };
  const server = await listen(({ url }, response) => {
    const [type, body] = bodies[url.slice(1)];
    response.setHeader("content-type", type).end(body);
  });
  const call = (name, wanted) => ({ invoke: { http: `${server.url}/${name}` }, expect: wanted });
  const [has, lacks] = [{ contains: "café" }, { not: { contains: "café" } }];
  const sequence = [
    { name: "found", ...call("events", has) },
    { name: "read", invoke: { run: "test {{found.id}} = 1" } },
  ];
  const { told } = await runActions({
    events: { invoke: { sequence } },
    lines: call("lines", has),
    untyped: call("untyped", has),
    "not, of events": call("events", lacks),
    "not, of lines": call("lines", lacks),
    "not, of what is no JSON": call("prose", lacks),
  });
  const found = 'fail: expected text that does not contain "café", got text that does';
  expect(told).toEqual({
    events: "pass",
    lines: "pass",
    untyped: "pass",
    "not, of events": found,
    "not, of lines": found,
    "not, of what is no JSON": "pass",
  });
});
