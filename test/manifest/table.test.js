import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { definitionOf } from "../../src/actions/fingerprint.js";
import { filesAmong } from "../../src/manifest/files.js";
import { parseManifest } from "../../src/manifest/load.js";
import { writeJson } from "../../src/manifest/long-number.js";
import { renderBody, renderShell, renderUrl, renderValue } from "../../src/manifest/template.js";
import { addressedPortKeys } from "../../src/manifest/uses.js";
import { validateManifest } from "../../src/manifest/validate.js";
import { selectActions } from "../../src/run/selection.js";
import { manifestWith, scopeWith, suiteWith } from "./support.js";

const scope = scopeWith({ login: { token: "t" } });
const post = 'invoke: { http: ":1/", body: { v: {row.v} } }';
const table = (each, rest = post, files = {}) =>
  suiteWith(`actions:\n- name: t\n  each: ${each}\n${rest.replace(/^/gm, "  ")}`, files);
const csv = (text, rest) => table("r.csv", rest, { "r.csv": text });
const bodies = ({ actions }) => actions.map(({ invoke }) => writeJson(renderValue(invoke.body, scope)));

test("a value that stands alone keeps its type, and an optional one is left out when blank", () => {
  const { actions, problems } = table(
    "\n  - { v: { a: [1, null] }, status: 201, n: 0, tag: x, user: { id: 1.10 } }\n  - { v: 7, status: 4xx, n: 2, user: { id: b }, skip: later }",
    `invoke: { http: ":1/", body: {row.v}, headers: { id: {row.user.id} } }
expect: { status: {row.status}, count: {row.n} }
skip: {row.skip?}
tags: [api, {row.tag?}]`,
  );
  expect(problems).toEqual([]);
  expect(actions.map(({ name, ...rest }) => rest)).toEqual([
    {
      invoke: { http: ":1/", body: { a: [1, null] }, headers: { id: "1.10" } },
      expect: { status: 201, count: 0 },
      tags: ["api", "x"],
    },
    {
      invoke: { http: ":1/", body: 7, headers: { id: "b" } },
      expect: { status: "4xx", count: 2 },
      skip: "later",
      tags: ["api"],
    },
  ]);
});

test("any text of a file's row stays that text in a shell, a URL and JSON", () => {
  const bits = [
    "{slot}",
    "{{login.token}}",
    "{secret.X}",
    "{row.v}",
    "{row.v=a}",
    "$(id)",
    ...`{}$'"\\ \n/?&#%;*é😀a1`,
  ];
  const texts = fc.array(fc.constantFrom(...bits), { maxLength: 8 }).map((parts) => parts.join(""));
  const values = [...new Set(fc.sample(texts, { seed: 1, numRuns: 300 }))];
  const calls = [
    { http: ":1/a/{row.v}?q={row.v}", body: { alone: "{row.v}", inside: "<{row.v}>" } },
    { http: ":1/", body: '{"bare":{row.v},"quoted":"<{row.v}>"}' },
    { run: `printf '%s|' {row.v} "{row.v}" '{row.v}'` },
  ];
  const invoke = { sequence: calls.map((invoke, index) => ({ name: `s${index}`, invoke })) };
  const text = JSON.stringify(manifestWith({ action: { each: "r.json", invoke } }));
  const files = filesAmong(["r.json"], () => JSON.stringify(values.map((v) => ({ v }))));
  const { manifest: data, warnings } = parseManifest(text, { file: "m.yaml", src: ".", files });
  expect(warnings).toEqual([]);
  // The library takes a validated manifest as an object, and reads it again.
  expect(validateManifest(data).data).toEqual(data);
  for (const [index, v] of values.entries()) {
    const [map, json, command] = data.phases.test.actions[index].invoke.sequence.map((step) => step.invoke);
    expect(renderUrl(map.http, scope)).toBe(`:1/a/${encodeURIComponent(v)}?q=${encodeURIComponent(v)}`);
    expect(renderValue(map.body, scope)).toEqual({ alone: v, inside: `<${v}>` });
    expect(JSON.parse(renderBody(json.body, scope))).toEqual({ bare: v, quoted: `<${v}>` });
    const { script, env } = renderShell(command.run, scope);
    if (index < 25) expect(execFileSync("/bin/sh", ["-c", script], { env }).toString()).toBe(`${v}|`.repeat(3));
  }
});

test("a row's text is refused in a second shell's script", () => {
  const [{ invoke }] = table('[{ v: "a; b" }]', `invoke: { run: "sh -c 'echo {row.v}'" }`).actions;
  expect(() => renderShell(invoke.run, scope)).toThrow("{row.v} stands in a script for a second shell");
});

test("a row in the manifest may hold placeholders, as its other text does", () => {
  const { actions, problems } = suiteWith(`before: [{ name: login, invoke: { run: x } }]
actions:
- { name: t, each: [{ v: "{{login.token}}/{slot}" }], invoke: { http: ":1/?a={row.v}", body: [{row.v}] } }`);
  expect(problems).toEqual([]);
  expect([renderUrl(actions[0].invoke.http, scope), ...bodies({ actions })]).toEqual([
    ":1/?a=t%2F%3Cslot%3E",
    '["t/<slot>"]',
  ]);
});

test("a row can give the method, the service and the path, and the service is then known before the launch", () => {
  const { actions, loaded } = suiteWith(
    `actions:
- { name: a, each: [{ m: PUT, s: api, p: "/x/y?z=1" }], invoke: { http: "{row.m} {row.s}{row.p}" } }
- { name: b, each: [{ request: DELETE web/x }], invoke: { http: {row.request} } }`,
    {},
    "  launch: { compose: true }",
  );
  expect(actions.map(({ invoke }) => invoke.http)).toEqual(["PUT api/x/y?z=1", "DELETE web/x"]);
  expect(addressedPortKeys(loaded.manifest)).toEqual(["api", "web"]);
});

test("a row keeps its name and definition whatever is done to other rows, and its name when its expected value is edited", () => {
  const rest = `${post}\nexpect: { status: {row.status} }`;
  const known = ({ actions }) => Object.fromEntries(actions.map((it) => [it.name, definitionOf(it)]));
  const long = "x".repeat(200);
  const before = known(csv(`name,v,status\n,a,200\n,1,200\nblank,,400\n,${long}a,200\n,${long}b,200`, rest));
  expect(Object.keys(before).slice(0, 3)).toEqual(["t > v=a", "t > v=1", "t > blank"]);
  const after = known(csv(`status,v,name,note\n200,${long}b,,\n400,,blank,why\n200,new,,\n201,a,,\n200,1,,`, rest));
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual(["t > v=new", "t > v=a"]);
  expect(table('[{ v: 1 }, { v: "1" }]').names).toEqual(["t > v=1", 't > v="1"']);
  expect(table("[{ name: Ann }]", 'invoke: { run: "add {row.name}" }').names).toEqual(["t > name=Ann"]);
});

test("--only picks one row, some, or the whole table", () => {
  const { loaded } = suiteWith(`actions:
- { name: t, each: [{ v: a }, { v: "b*" }], ${post} }
- { name: "takes {row.v}", each: [{ v: a }], ${post} }`);
  const only = (glob) => selectActions(loaded, { only: [glob] }).map(({ name }) => name);
  expect(["t", "?", "t > v=a", 't > v="b\\*"', "*a"].map(only)).toEqual([
    ["t > v=a", 't > v="b*"'],
    ["t > v=a", 't > v="b*"'],
    ["t > v=a"],
    ['t > v="b*"'],
    ["t > v=a", "takes a"],
  ]);
});

test.each([
  ["plain", 'v,n\n007,1\n1.5,2\ntrue,3\n"a, ""b""\nc",4\n,5\n"{""id"": 12345678901234567890}",6\n'],
  [
    "Excel's",
    '\uFEFFV;N;;\r\n007;1;;\r\n1.5;2;;\r\nTRUE;3;;\r\n;;;\r\n"a, ""b""\r\nc";4;;\r\n;5;;\r\n"{""id"": 12345678901234567890}";6;;\r\n',
  ],
  [
    "quoted",
    'sep=\t\n"v"\t"n"\n"007"\t"1"\n"1.5"\t"2"\n"true"\t"3"\n"a, ""b""\nc"\t"4"\n""\t"5"\n"{""id"": 12345678901234567890}"\t"6"',
  ],
  ["lined up", '\nn, v\n1, 007\n2,  1.5 \n\n3, true\n4, "a, ""b""\nc"\n5,\n6, {"id": 12345678901234567890}\n'],
])("a %s CSV file gives the same values", (_, text) => {
  const values = ['"007"', "1.5", "true", String.raw`"a, \"b\"\nc"`, '""', '{"id":12345678901234567890}'];
  expect(bodies(csv(text))).toEqual(values.map((value) => `{"v":${value}}`));
});

test("a CSV cell is text where text is meant, and in a column marked :text", () => {
  expect(bodies(csv('v:text\n123\nnull\n"1,5"'))).toEqual(['{"v":"123"}', '{"v":"null"}', '{"v":"1,5"}']);
  const { actions } = csv("Größe in cm\n1.50\nnull\n[1]", "invoke: { run: x, env: { V: {row.Größe in cm} } }");
  expect(actions.map(({ invoke }) => invoke.env.V)).toEqual(["1.50", "null", "[1]"]);
});

test.each([
  ["v\n", "r.csv:1 r.csv has no rows, so nothing would be tested"],
  ["", "r.csv:1 r.csv has no rows, so nothing would be tested"],
  ["vv,n\n1,2", ':8 the table has no column "v"; known: vv, n'],
  ["v,v\n1,2", 'r.csv:1 two columns are named "v"'],
  ['v\n"a\nb"\nc\n\nc', 'r.csv:6 an earlier row is also the test "t > v=c"; tell them apart in a column `name`'],
  ["n,v\n1,a\n2", 'r.csv:3 this row has no "v"; add it, or write {row.v?} to let rows leave it out'],
  ["Cases\nv,n\n1,2", /^r.csv:2 this row has 2 cells, and the first line names 1; that line must be the header/],
  ['n\tv\n1\t"abc\n2\t5"\n', /^r.csv:2 a quote here joins several rows into one; put a cell/],
  ['n,v\n1,"5"" disk\n2,b\n3,"x"\n', /^r.csv:2 a quote here joins several rows into one/],
  ['v\na\n"b', /^r.csv:3 not valid CSV: Quote Not Closed/],
  ["v;n\n1,5;1", /^r.csv:2 "1,5" could be a number or text; .* name the column v:text$/],
  [Buffer.from("v\n\xe9", "latin1"), ":7 cannot read r.csv: it is not UTF-8 text; save it as UTF-8"],
])("the CSV file %j is refused", (text, problem) => {
  expect(csv(text).problems).toEqual([problem instanceof RegExp ? expect.stringMatching(problem) : problem]);
});

test.each([
  ["[]", post, ":7 the table has no rows, so nothing would be tested"],
  ["", post, ":7 the table has no rows, so nothing would be tested"],
  ["[a]", post, ':7 a row must be a map such as { id: 7 }, but is "a"'],
  ["{ v: 1 }", post, ":7 must be a list of rows or the path of a file, but is a map"],
  ["r.xlsx", post, ":7 must name a .csv, .tsv, .json or .yaml file; save a spreadsheet as CSV UTF-8"],
  ["[{ v: 1 }]", "invoke: { run: x }", ":7 the action reads no {row.NAME}, in single braces"],
  [
    "[{ v: 1 }]",
    'invoke: { run: "{row.v} {{row.v}}" }',
    ':8 {{row.v}}: no earlier step is named "row"; a row takes single braces',
  ],
  [
    "\n  - { v: 200 }\n  - { v: 20 }",
    'invoke: { http: ":1/" }\nexpect: { status: {row.v} }',
    ":9 must be at least 100, but is 20",
  ],
  [
    "\n  - { v: 1, text: a }\n  - { v: 2, txet: a }",
    `${post}\nexpect: { contains: {row.text?} }`,
    ':9 this row has no "text"; is "txet" meant to be it?',
  ],
])("each: %j with %j has one problem", (each, rest, problem) => {
  expect(table(each, rest).problems).toEqual([problem]);
});

test("a mistake in the action is reported once, however many rows there are", () => {
  const { problems, errors } = csv(
    `v\n${Array.from({ length: 1500 }, (_, n) => n).join("\n")}`,
    `${post}\ntimout: {row.v}`,
  );
  expect([problems, errors[0].path]).toEqual([
    [':9 unknown key "timout"; did you mean "timeout"?'],
    "phases.test.actions.0.timout",
  ]);
});

test("without a table, {row.x} is left as it is, with a warning", () => {
  const { actions, problems } = suiteWith('actions: [{ name: a, invoke: { run: "echo {row.x}" } }]');
  expect([actions[0].invoke.run, problems]).toEqual([
    "echo {row.x}",
    [":5 {row.x} stays as it is: only an action with `each` reads a row"],
  ]);
});

test("a step's value in single braces gets one warning, however many rows send it", () => {
  const { problems } = suiteWith(`headers: { authorization: "Bearer {log in.token}" }
before: [{ name: log in, invoke: { run: x } }]
actions:
  - name: a
    each: [{ v: 1 }, { v: 2 }]
    invoke: { http: ":1/", body: ["{row.v}", "{other.id}", "\${log in.id}", "{{log in.id}}"] }`);
  expect(problems).toEqual([":5 {log in.token} stays as it is: a step's value takes double braces, {{log in.token}}"]);
});

test("a column that no action reads gets a warning, unless it is a comment", () => {
  const files = { "rows.csv": "path,status,total,note,#ticket\na,200,3,x,y\n" };
  const action = (name, expects) =>
    `{ name: ${name}, each: rows.csv, invoke: { http: ":1/{row.path}" }, expect: ${expects} }`;
  const [first, second] = [action("a", '{ status: "{row.Status}" }'), action("b", '{ count: "{row.total}" }')];
  expect(suiteWith(`actions: [${first}]`, files).problems).toEqual([
    ":5 no action reads {row.total}; if a column is a comment, start its name with #",
  ]);
  expect(suiteWith(`actions: [${first}, ${second}]`, files).problems).toEqual([]);
});

test("a cell is sent as it is, however it looks", () => {
  const sent = ['{"profile":null}', '{"user":{"slot":null}}', '"-12e4567"', '"   "', '""'];
  const rows = 'v\n{"profile":null}\n{"user":{"slot":null}}\n-12e4567\n"   "\n\n  \n""\n';
  expect(bodies(csv(rows))).toEqual(sent.map((value) => `{"v":${value}}`));
  expect(bodies(csv('"v","name"\n"1","a"\n"",""\n'))).toEqual(['{"v":1}']);
});

test("a dollar sign may stand before a cell, but a command keeps its own", () => {
  const script = "node -e 'for (const row of []) console.log(`${row.id}`)'";
  const rest = `invoke: { run: "${script}" }\nexpect: { not: { contains: "Total: \${row.p}" } }`;
  const { actions, problems } = csv("p\n5\n", rest);
  expect([problems, actions[0].invoke.run]).toEqual([[], script]);
  expect(renderValue(actions[0].expect.not.contains, scope)).toBe("Total: $5");
});

test("a list of checks goes when all its optional values have", () => {
  const rest = `${post}\nexpect: { status: 200, contains: ["{row.a?}", "{row.b?}"] }`;
  const { actions, problems } = csv("v,a,b\n1,,\n2,,x\n", rest);
  expect([problems, actions.map((it) => it.expect)]).toEqual([[], [{ status: 200 }, { status: 200, contains: ["x"] }]]);
});

test("a column of TRUE and FALSE skips the rows that have TRUE", () => {
  const rest = `${post}\nskip: {row.off?}`;
  const skips = ({ actions, problems }) => [problems, actions.map(({ skip }) => skip)];
  const wanted = [[], ["its row has off: true", undefined, undefined]];
  expect(skips(csv("v,off\n1,TRUE\n2,FALSE\n3,\n", rest))).toEqual(wanted);
  const json = JSON.stringify([true, false, null].map((off, v) => ({ v, off })));
  expect(skips(table("r.json", rest, { "r.json": json }))).toEqual(wanted);
});

test("a cell of two lines may hold a comma", () => {
  expect(bodies(csv('n,v\n1,"Main St\nTown, ST"\n', post.replace("{row.v}", "{row.v}, n: {row.n}")))).toEqual([
    '{"v":"Main St\\nTown, ST","n":1}',
  ]);
});

test("null leaves an optional check out, and stays null where it is a value", () => {
  const rest = `${post.replace("{row.v}", "{row.v?}")}\nexpect: { contains: {row.v?}, lte: {row.v?}, json: { a: {row.v?} } }`;
  const { actions, problems } = table("r.json", rest, { "r.json": '[{"v":null}]' });
  expect([problems, actions[0].invoke.body, actions[0].expect]).toEqual([[], { v: null }, { json: { a: null } }]);
  expect(table("r.json", post, { "r.json": '{"v":1}\n{"v":2}\n' }).problems).toEqual([
    expect.stringContaining("jq -s"),
  ]);
});

test("a long name is cut between words, since the start of a secret could not be redacted", () => {
  const { actions } = csv(`v\nsome words ${"k3Y".repeat(40)}\n`);
  expect(actions[0].name).toMatch(/^t > v="some words\.\.\. \w{8}$/);
});
