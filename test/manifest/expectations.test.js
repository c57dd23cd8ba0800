import { expect, test } from "vitest";
import { definitionOf } from "../../src/actions/fingerprint.js";
import { suiteWith } from "./support.js";

const expecting = (expected, files, more = "") =>
  suiteWith(`actions:\n- name: a\n  invoke: { http: ":1/" }\n  expect: ${expected}\n  ${more}`, files);
const api = (id, other = "string") => ({
  "api.yaml": `openapi: 3.1.0\nA: { properties: { id: { $ref: "parts/id.json" } } }\nB: { type: ${other} }`,
  "parts/id.json": `{\n${id}\n}`,
});

test.each([
  ["{ not: {} }", ":8 is empty, so it would check nothing"],
  ["{ fields: { a: } }", ":8 is empty, so it would check nothing"],
  ["{ includes: [] }", ":8 is empty, so it would check nothing"],
  ["{ fields: { a: { contains: x } } }", ':8 unknown key "contains"; did you mean "includes"?'],
  [
    "{ fields: { a: { not: { equals: } } } }",
    ':8 has no value; write the expected one, or null or "" if that is meant',
  ],
  ["{ gt: ten }", ':8 must be a number, but is "ten"'],
  ["{ not: { field: a } }", /^:8 nothing is expected of this field/],
  ["{ not: { exitCode: 0 } }", /^:8 is for a command, and this is an HTTP request/],
  ['{ fields: { a: { matches: "(" } } }', /^:8 is not a regular expression/],
  ["{ schema: {} }", ":8 must not be empty"],
  ["{ schema: { items: { require: [id] } } }", ':8 JSON Schema has no keyword "require"; did you mean "required"?'],
  ["{ schema: { total: number } }", ':8 JSON Schema has no keyword "total"; fields go under properties'],
  ["{ schema: https://shop.example/a.json }", ":8 must be a file of the repo, since no schema is fetched"],
  ["{ schema: none.json }", /^:8 cannot read none.json: there is no such file/],
  ["{ schema: api.yaml }", /^:8 api.yaml is no JSON Schema; name one inside it/],
  ["{ schema: api.yaml#/a }", ':8 api.yaml#/a leads nowhere: there is no "a"; did you mean "A"?'],
  ["{ schema: api.yaml#/A }", 'parts/id.json:2 JSON Schema has no type "int"; did you mean "integer"?'],
])("expect: %s has one problem", (expected, problem) => {
  const { problems } = expecting(expected, api('"type": "int"'));
  expect(problems).toEqual([problem instanceof RegExp ? expect.stringMatching(problem) : problem]);
});

test("a test's definition covers the parts of files that its schema uses, and no others", () => {
  const definition = (files) => definitionOf(expecting("{ schema: api.yaml#/A }", files).actions[0]);
  const first = definition(api('"type": "integer"'));
  expect(definition(api('"type":   "integer"', "number"))).toBe(first);
  expect(definition(api('"type": "string"'))).not.toBe(first);
});

test("a check whose value a row leaves out is left out whole", () => {
  const { actions } = expecting(
    "{ status: {row.s}, field: a, equals: {row.v?}, json: { e: {row.v?} }, fields: { b: { not: { gt: {row.v?} } } } }",
    {},
    "each: [{ s: 400, v: 1 }, { s: 200 }]",
  );
  expect(actions.map((action) => Object.keys(action.expect))).toEqual([
    ["status", "field", "equals", "json", "fields"],
    ["status"],
  ]);
});
