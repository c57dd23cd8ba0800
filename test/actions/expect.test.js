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
  ["within polls until it holds", http("app/next?name=within", { field: "n", equals: 3, within: 60 }), "pass"],
  ["within gives up", http(say("no"), { contains: "yes", within: 0.1 }), 'fail: still after 0.1 s: expected text that contains "yes", got text that does not'],
  ["a request times out", http("app/hang", undefined, { timeout: 0.1 }), "fail: no answer within 0.1 s"],
  ["a command times out whatever it expects", sh("sleep 100", { exitCode: 143 }, { timeout: 0.1 }), "fail: expected an exit within 0.1 s, got a timeout"],
  ["a dropped connection fails", http("app/reset"), expect.stringMatching(/^fail: .* gave no complete answer/)],
  ["half a body fails", http("app/cut", { contains: "half" }), expect.stringMatching(/^fail: .* gave no complete answer/)],
];

let ran;
const undo = [];
beforeAll(async () => {
  const actions = Object.fromEntries(rows.map(([name, action]) => [name, action]));
  ran = await runActions(actions, { phases: { launch: app }, cleanup: (step) => undo.push(step) });
});
afterAll(() => undo.pop()?.());

test.each(rows)("%s", (name, _, told) => {
  expect(ran.told[name]).toEqual(told);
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
