import { afterAll, beforeAll, expect, test } from "vitest";
import { app, runActions, say } from "./suite.js";

const note = { note: { id: 7, title: "Emma", tags: ["a", "b"], owner: null }, hits: [1, 2, 3] };
const http = (target, expected, more) => ({ invoke: { http: target }, expect: expected, ...more });
const sh = (run, expected, more) => ({ invoke: { run }, expect: expected, ...more });

// biome-ignore format: a table
const rows = [
  ["2xx is expected unasked", http(say("", { status: 204 })), "pass"],
  ["a 500 fails unasked", http(say("oops", { status: 500 })), "fail: expected status 2xx, got status 500"],
  ["status can ask for an error", http(say("", { status: 404 }), { status: 404 }), "pass"],
  ["status takes a list and a class", http(say("", { status: 302 }), { status: [200, "3xx"] }), "pass"],
  ["a class can fail", http(say(""), { status: "4xx" }), "fail: expected status 4xx, got status 200"],
  ["status is exact", http(say(""), { status: 201 }), "fail: expected status 201, got status 200"],
  ["a key that holds does not excuse a 500", http(say("ok", { status: 500 }), { contains: "ok" }), "fail: expected status 2xx, got status 500"],
  ["exit 0 is expected unasked", sh("echo ok; exit 3", { contains: "ok" }), "fail: expected exit code 0, got exit code 3"],
  ["exitCode can ask for a failure", sh("exit 3", { exitCode: 3 }), "pass"],
  ["contains reads both streams", sh("echo one; echo two >&2", { contains: ["one", "two"] }), "pass"],
  ["contains needs every text", sh("echo one", { contains: ["one", "two"] }), 'fail: expected text that contains "two", got text that does not'],
  ["contains takes placeholders", sh("echo x$TESTENV_SLOT", { contains: "x{slot}" }), "pass"],
  ["text is found through colours", sh("printf '\\033[32m3\\033[0m passed'", { contains: "3 passed", matches: "^3 passed$" }), "pass"],
  ["matches anchors at lines", sh("printf 'a\\n123\\n'", { matches: "^\\d{3}$" }), "pass"],
  ["matches can fail", sh("printf 12", { matches: "^\\d{3}$|^$" }), "fail: expected text that matches /^\\d{3}$|^$/, got text that does not"],
  ["returns finds fields", http(say(note), { returns: ["note.id", "hits[0]"] }), "pass"],
  ["returns refuses null", http(say(note), { returns: "note.owner" }), "fail: expected a value in note.owner, got null"],
  ["returns takes 0 and false", http(say({ a: 0, b: false }), { returns: ["a", "b"] }), "pass"],
  ["a missing field suggests the nearest", http(say(note), { returns: "note.titel" }), 'fail: expected a value in note.titel, got none: "note" has no field "titel"; did you mean "title"?'],
  ["a field of text fails", http(say("<p>"), { returns: "id" }), "fail: expected a value in id, got none: the response is not JSON"],
  ["equals compares deeply", http(say(note), { field: "note.tags", equals: ["a", "b"] }), "pass"],
  ["equals can ask for null", http(say(note), { field: "note.owner", equals: null }), "pass"],
  ["equals minds the type", http(say(note), { field: "note.id", equals: "7" }), 'fail: expected note.id = "7", got 7'],
  ["a 64-bit id is not rounded", http(say('{"a":"x 9007199254740993","id":9007199254740993,"n":1000000000000000}'), { equals: { a: "x 9007199254740993", id: "9007199254740993", n: 1e15 } }), "pass"],
  ["equals is no subset", http(say({ a: 1, b: 2 }), { equals: { a: 1 } }), 'fail: expected {"a":1}, got {"a":1,"b":2}'],
  ["equals reads a command's text", sh("echo 42", { equals: "42" }), "pass"],
  ["a command's JSON has fields", sh(`echo '{"a": [1]}'; echo noise >&2`, { field: "a.0", equals: 1 }), "pass"],
  ["JSON is JSON whatever its type, and after a byte-order mark", http(say('\uFEFF{"a":1}', { "content-type": "text/html" }), { json: { a: 1 } }), "pass"],
  ["json is a subset at any depth", http(say(note), { json: { note: { id: 7 } } }), "pass"],
  ["json names each difference", http(say(note), { json: { note: { id: 8, titel: "x" } } }), 'fail: expected note.id = 8, got 7; expected note.titel = "x", got no such field; did you mean "title"?'],
  ["an empty array in json means empty", http(say(note), { json: { hits: [] } }), "fail: expected hits = [], got [1,2,3]"],
  ["headers ignore case and parameters", http(say("", { "content-type": "text/csv; charset=utf-8" }), { headers: { "Content-Type": "text/csv" } }), "pass"],
  ["headers are no prefix", http(say("", { "x-n": "10" }), { headers: { "x-n": "1", "x-m": "1" } }), 'fail: expected header x-n: "1", got "10"; expected header x-m: "1", got no such header; did you mean "x-n"?'],
  ["maxMs can hold", http(say(""), { maxMs: 60_000 }), "pass"],
  ["maxMs can fail", http("app/slow", { maxMs: 5 }), expect.stringMatching(/^fail: expected at most 5 ms, got \d+ ms$/)],
  ["count of an array", http(say([]), { count: 0 }), "pass"],
  ["count prefers a total", http(say({ total: 9, page: [1] }), { count: 9 }), "pass"],
  ["count of a field", http(say(note), { field: "note.tags", count: 2 }), "pass"],
  ["count 0 against three hits", http(say(note), { count: 0 }), "fail: expected count 0, got count 3"],
  ["count 0 against a 500", http(say({}, { status: 500 }), { count: 0 }), "fail: expected status 2xx, got status 500"],
  ["count 0 against {}", http(say({}), { count: 0 }), "error: expected count 0, got nothing to count in {}: name an array or a number with `field`"],
  ["count 0 against two arrays", http(say({ a: [], b: [] }), { count: 0 }), expect.stringMatching(/^error: /)],
  ["count 0 against no output", sh("true", { count: 0 }), expect.stringMatching(/^error: /)],
  ["comparisons hold at their edges", http(say(note), { field: "note.id", gt: 6, gte: 7, lte: 7, lt: 7.5 }), "pass"],
  ["comparisons can fail", http(say(note), { field: "note.id", gt: 7, lt: 7, gte: 8, lte: 6 }), "fail: expected note.id < 7, got 7; expected note.id <= 6, got 7; expected note.id > 7, got 7; expected note.id >= 8, got 7"],
  ["a decimal or an id is compared as the number it is", http(say('{"a":"12.50","id":9007199254740993}'), { fields: { a: { gt: 9 }, id: { gt: "9007199254740992" } } }), "pass"],
  ["null is no number, either way", http(say(note), { field: "note.owner", lt: 1, not: { gt: 1 } }), "fail: expected note.owner < 1, got none: null is not a number; expected note.owner <= 1, got none: null is not a number"],
  ["a bound must be a number", sh("echo 1", { gt: "x{slot}" }), expect.stringMatching(/^fail: .gt. needs a number, but x\{slot\} is "x/)],
  ["includes finds items, parts of objects and text", http(say({ ...note, users: [{ id: 1 }, { id: 2, role: "admin" }] }), { fields: { hits: { includes: [3, 1] }, users: { includes: { role: "admin" } }, "note.title": { includes: "mm" } } }), "pass"],
  ["includes minds the type", http(say(note), { field: "hits", includes: [1, "2"] }), 'fail: expected hits to include "2", got [1,2,3]'],
  ["fields names each that fails", http(say(note), { fields: { "note.title": { matches: "^x", not: { equals: "Emma" } }, "hits.length": { gte: 3 }, "note.tags": { count: 1 } } }), 'fail: expected note.title to match /^x/, got "Emma"; expected note.title != "Emma", got "Emma"; expected count 1 in note.tags, got count 2'],
  ["not can hold", http(say(note, { "x-n": "1" }), { field: "hits", not: { contains: ["x", "y"], matches: "^x", returns: ["note.password", "note.owner"], json: { note: { id: 8 } }, includes: 4, count: 0, schema: { type: "string" }, headers: { "x-n": "2" } } }), "pass"],
  ["not denies each key and each text", http(say(note), { not: { contains: ["x", "Emma"], matches: "hits", returns: "note.id", field: "hits", count: 3, includes: 2 } }), 'fail: expected text that does not contain "Emma", got text that does; expected text that does not match /hits/, got text that does; expected no value in note.id, got 7; expected a count other than 3 in hits, got count 3; expected hits not to include 2, got [1,2,3]'],
  ["not json can fail", http(say({ a: 1, b: 2 }), { not: { json: { a: 1 } } }), 'fail: expected JSON that is not like {"a":1}, got {"a":1,"b":2}'],
  ["not does not pass on a missing field", http(say(note), { not: { field: "note.ib", equals: 1 } }), 'fail: expected note.ib != 1, got none: "note" has no field "ib"; did you mean "id"?'],
  ["nor on a field of another kind", http(say(note), { not: { field: "note.id", equals: "7", json: { note: { id: "$7" } } } }), 'fail: expected note.id != "7", got none: 7 is not of the kind of "7"; expected JSON that is not like {"note":{"id":"$7"}}, got none: note.id is 7'],
  ["null goes with any kind", http(say(note), { fields: { "note.owner": { not: { equals: "ann" } }, "note.id": { not: { equals: null } } } }), "pass"],
  ["nor on a missing parent", http(say(note), { not: { returns: "notes.password" } }), 'fail: expected no value in notes.password, got none: the response has no field "notes"; did you mean "note"?'],
  ["nor on a field that json lacks", http(say({ role: 1 }), { not: { json: { rol: 1 } } }), 'fail: expected JSON that is not like {"rol":1}, got none: there is no field "rol"; did you mean "role"?'],
  ["nor on a field that no item has", http(say([{ role: 1 }]), { not: { includes: { rol: 1 } } }), 'fail: expected the response not to include {"rol":1}, got none: no item has the field "rol"; did you mean "role"?'],
  ["nor on a page that is not JSON", http(say("<p>"), { not: { returns: "a", schema: { type: "object" } } }), "fail: expected no value in a, got none: the response is not JSON; expected the response not to fit the schema, got none: the response is not JSON"],
  ["nor on an error", http(say("", { status: 404 }), { not: { contains: "x" } }), "fail: expected status 2xx, got status 404"],
  ["not status takes any other answer", http(say("", { status: 404 }), { not: { status: [401, "2xx"] } }), "pass"],
  ["not status can fail", http(say("", { status: 401 }), { not: { status: 401 } }), "fail: expected a status other than 401, got status 401"],
  ["not status takes no crash", http(say("", { status: 500 }), { not: { status: 401 } }), "fail: expected no server error, got status 500"],
  ["not exitCode takes a failure", sh("exit 3", { not: { exitCode: 0 } }), "pass"],
  ["not exitCode can fail", sh("true", { not: { exitCode: 0 } }), "fail: expected an exit code other than 0, got exit code 0"],
  ["not exitCode takes no missing program", sh("no-such-program", { not: { exitCode: 0 } }), "fail: expected a command that starts and exits by itself, got exit code 127"],
  ["not includes needs items of that kind", http(say([{ name: "admin" }]), { not: { includes: "admin" } }), expect.stringMatching(/^fail: .* is not of the kind of "admin"$/)],
  ["contains reads JSON's escapes", http(say('{"a":"caf\\u00e9 \\ud83d\\ude00 \\/etc"}'), { contains: "café 😀 /etc" }), "pass"],
  ["but no escaped backslash as one", http(say('{"a":"caf\\\\u00e9"}'), { not: { contains: "café" } }), "pass"],
  ["nor those in a page", http(say('<script>"\\u003cb\\u003e"</script>'), { not: { contains: "<b>" } }), "pass"],
  ["not headers finds an item of a list", http(say("", { "cache-control": "no-store, public" }), { not: { headers: { "cache-control": "public" } } }), 'fail: expected header cache-control other than "public", got "no-store, public"'],
  ["not headers lists those that are not there", http(say("", { "x-n": "1" }), { not: { headers: ["x-m", "X-N"] } }), 'fail: expected no header x-n, got "1"'],
  ["not headers compares those that are", http(say("", { "x-n": "1" }), { not: { headers: { "x-n": "1", "x-m": "1" } } }), expect.stringMatching(/^fail: expected header x-n other than "1", got "1"; expected header x-m .*, got no such header; to ask/)],
  ["a schema can hold", http(say('{"id":9007199254740993,"price":19.99,"zip":"1-2"}'), { schema: { $defs: { id: { type: "integer" } }, properties: { id: { $ref: "#/$defs/id" }, price: { multipleOf: 0.01 }, zip: { pattern: "^\\d\\-\\d$" } } } }), "pass"],
  ["a schema names each broken rule once", http(say({ all: [{ at: "x", n: 1 }, { at: "y", n: 1 }] }), { field: "all", schema: { items: { properties: { at: { format: "date" } }, required: ["id"], additionalProperties: false } } }), `fail: expected all.0 to have required property 'id', got {"at":"x","n":1}; expected all.0 not to have "n", got {"at":"x","n":1}; expected all.0.at to match format "date", got "x"`],
  ["a schema is of draft 2020-12", http(say([1]), { schema: { prefixItems: [{ enum: [2, 3] }] } }), "fail: expected 0 to be one of [2,3], got 1"],
  ["a schema's file may be of draft 7, and refer to others", http(say([1, 2]), { schema: "schemas/pair.json" }), "fail: expected 1 to be string, got 2"],
  ["a schema may be part of an OpenAPI file", http(say({ id: null, owner: { id: "x" } }), { schema: "open api.yaml#/components/schemas/Note" }), 'fail: expected owner.id to be integer, got "x"'],
  ["a schema that cannot be compiled is an error", http(say("1"), { not: { schema: { minimum: "a" } } }), expect.stringMatching(/^error: the schema cannot be used: minimum value must be/)],
  ["too few", http(say({ a: 1, all: [0, "x"] }), { fields: { a: { gt: 5 }, all: { schema: { items: { type: "number" } } } } }), expect.stringMatching(/^fail: /)],
  ["too few, with other values", http(say({ a: 2, all: ["y", "z"] }), { fields: { a: { gt: 5 }, all: { schema: { items: { type: "number" } } } } }), expect.stringMatching(/^fail: /)],
  ["too few, of another field", http(say({ b: 1, all: [0, "x"] }), { fields: { b: { gt: 5 }, all: { schema: { items: { type: "number" } } } } }), expect.stringMatching(/^fail: /)],
  ["within polls until it holds", http("app/next?name=within", { field: "n", equals: 3, within: 60 }), "pass"],
  ["within gives up", http(say("no"), { contains: "yes", within: 5 }), 'fail: still after 5 s: expected text that contains "yes", got text that does not'],
  ["a request times out", http("app/hang", undefined, { timeout: 0.1 }), "fail: no answer within 0.1 s"],
  ["a command times out whatever it expects", sh("sleep 100", { exitCode: 143 }, { timeout: 0.1 }), "fail: expected an exit within 0.1 s, got a timeout"],
  ["a dropped connection fails", http("app/reset"), expect.stringMatching(/^fail: .* gave no complete answer/)],
  ["half a body fails", http("app/cut", { contains: "half" }), expect.stringMatching(/^fail: .* gave no complete answer/)],
];

const files = {
  "schemas/pair.json": JSON.stringify({
    $schema: "http://json-schema.org/draft-07/schema#",
    $id: "https://shop.example/pair.json",
    items: [{ type: "number" }, { $ref: "parts/text.json" }],
  }),
  "schemas/parts/text.json": '{"type": "string"}',
  "open api.yaml": `openapi: 3.0.3
paths: { "/notes/{id}": { get: { description: "Mails {{user.name}}" } } }
components:
  schemas:
    Id: { type: integer, nullable: true, example: 1 }
    Note:
      properties: { id: { $ref: "#/components/schemas/Id" }, owner: { $ref: "#/components/schemas/Note" } }`,
};

let ran;
const undo = [];
beforeAll(async () => {
  const actions = Object.fromEntries(rows.map(([name, action]) => [name, action]));
  ran = await runActions(actions, { files, phases: { launch: app }, cleanup: (step) => undo.push(step) });
});
afterAll(() => undo.pop()?.());

test.each(rows)("%s", (name, _, told) => {
  expect(ran.told[name]).toEqual(told);
});

test("a signature tells which checks failed, and not the values or the items' places", () => {
  const [one, same, other] = ["", ", with other values", ", of another field"].map(
    (end) => ran.action(`too few${end}`).signature,
  );
  expect([same === one, other === one]).toEqual([true, false]);
});

test("a failure says what was expected, what came, who answered and where the action is written", () => {
  expect(ran.action("a 500 fails unasked")).toMatchObject({
    expected: "status 2xx",
    actual: "status 500\noops",
    service: "app",
    source: { file: ".testenv/manifest.yaml", line: expect.any(Number) },
  });
  expect(ran.evidence("a 500 fails unasked")).toBe("oops");
});
