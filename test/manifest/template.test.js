import fc from "fast-check";
import { expect, test } from "vitest";
import { readField } from "../../src/manifest/field.js";
import { nearest } from "../../src/manifest/nearest.js";
import { parseTemplate } from "../../src/manifest/placeholder.js";
import { slug } from "../../src/manifest/slug.js";
import { renderBody, renderPattern, renderText, renderUrl, renderValue } from "../../src/manifest/template.js";
import { scopeWith } from "./support.js";

const seeded = { seed: 1, numRuns: 500 };
const scope = scopeWith(
  { make: { id: 7, tags: ["a", "b"], note: "{slot}" }, "log in v1.2": { token: "t" }, plain: "hello" },
  { params: { limit: "5" }, replies: { make: { status: 201, headers: { location: "/notes/7" }, id: "hidden" } } },
);

test.each([
  ["{slot}/{profile} {docker_host}", "<slot>/<profile> <docker_host>"],
  ["{api_port} {port_api} {my_db_5432_port} {my-db_5432_port}", "4001 4001 4002 4002"],
  ["{secret.KEY} {param.limit}", "secret of KEY 5"],
  ["{{make.id}} {{ make.tags[1] }} {{make.tags.0}} {{make.tags}} {{plain}}", '7 b a ["a","b"] hello'],
  ["{{log in v1.2.token}}", "t"],
  ["{{make.status}} {{make.headers.Location}}", "201 /notes/7"],
  ["LIKE '%{slot}%'", "LIKE '%<slot>%'"],
  ['{"id":{{make.id}}}', '{"id":7}'],
  ["{{make.note}}", "{slot}"],
])("%s is filled", (template, expected) => {
  expect(renderText(template, scope)).toBe(expected);
});

test.each([
  "${slot} ${API_PORT:-1}",
  "{{.Names}} {{json .Config.Labels}} {{range .Mounts}}{{end}}",
  "%{http_code} %{remote_port}",
  "awk '{print}' {a,b} {}",
  '{"a":{"b":1}}',
  "${{ github.sha }} ${{github.sha}}",
])("%s is left alone", (template) => {
  expect(renderText(template, scope)).toBe(template);
});

test("a missing step or field names the nearest", () => {
  expect(() => renderText("{{mkae.id}}", scope)).toThrow(
    '{{mkae.id}}: no earlier step is named "mkae"; did you mean "make"?',
  );
  expect(() => renderText("{{make.tag}}", scope)).toThrow(
    '{{make.tag}}: the response has no field "tag"; did you mean "tags"?',
  );
});

test("a reference alone in a string keeps its type", () => {
  const template = { id: "{{make.id}}", all: ["{{make.tags}}", "#{{make.id}}", 1, null], "{slot}": "{api_port}" };
  expect(renderValue(template, scope)).toEqual({ id: 7, all: [["a", "b"], "#7", 1, null], "<slot>": "4001" });
});

test("a value stays one piece in JSON text, in a URL and in a pattern", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string(), (wide, ascii) => {
      const v = `${wide}${ascii}!`;
      const one = scopeWith({ s: { v } }, { params: { limit: "5" } });
      const body = renderBody('{"in": "\\"{{s.v}}", "bare": {{s.v}}, "limit": {param.limit}}', one);
      expect(JSON.parse(body)).toEqual({ in: `"${v}`, bare: v, limit: 5 });
      const url = new URL(renderUrl("http://me:{{s.v}}@host/a/{{s.v}}?q={{s.v}}&r=1", one));
      expect([url.password, ...url.pathname.split("/")].map(decodeURIComponent)).toEqual([v, "", "a", v]);
      expect([url.host, ...url.searchParams.values()]).toEqual(["host", v, "1"]);
      expect(new RegExp(renderPattern("^x{{s.v}}$", one)).test(`x${v}`)).toBe(true);
    }),
    seeded,
  );
});

test("a value may be a whole address or path, but cannot change the method, the host or the folder", () => {
  const url = (template, v) => renderUrl(template, scopeWith({ s: { v } }));
  expect(url("GET {{s.v}}", "http://a/b?c=1")).toBe("GET http://a/b?c=1");
  expect(url("web{{s.v}}", "/notes/7?full")).toBe("web/notes/7?full");
  expect(url("{{s.v}}", "DELETE web/all")).toBe("DELETE%20web/all");
  expect(() => url("http://{{s.v}}.example.com/", "other.test/")).toThrow("stands in a host name");
  expect(() => url("DELETE web/notes/{{s.v}}", "..")).toThrow("cannot be a path segment");
});

test("the parts of any template add up to it", () => {
  const pieces = fc.constantFrom(..."{}$%. \n[", "{{", "}}", "slot", "a_port", "secret.", "s", "0]");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30, size: "max" }), (all) => {
      const parts = parseTemplate(all.join(""), new Set(["s", "s.s"]));
      expect(parts.map((part) => part.written ?? part).join("")).toBe(all.join(""));
    }),
    { ...seeded, numRuns: 3000 },
  );
});

const response = { items: [{ id: 1 }, { id: null }], labels: { "app.name": "x" }, empty: "" };

test.each([
  ["", response],
  ["$.items[0].id", 1],
  ["items.1.id", null],
  ["items[-1]", { id: null }],
  ["items.length", 2],
  ["labels.app.name", "x"],
  ['labels["app.name"]', "x"],
  ["empty", ""],
])("the field %j is read", (path, value) => {
  expect(readField(response, path)).toEqual({ found: true, value });
});

test.each([
  ["item.0", 'the response has no field "item"; did you mean "items"?'],
  ["items.2", '"items" is an array of 2 and has no item "2"'],
  ["items.1.id.x", '"items.1.id" is null and has no field "x"'],
  ["constructor", 'the response has no field "constructor"; known: items, labels, empty'],
])("the field %j is missing", (path, message) => {
  expect(readField(response, path)).toMatchObject({ found: false, message });
});

test("nearest takes slips, case and shortenings, and no stranger", () => {
  const keys = ["name", "exitCode", "mem", "status"];
  const typed = ["nmae", "exit_code", "memory", "statusCode", "banana", "x"];
  expect(typed.map((word) => nearest(word, keys))).toEqual(["name", "exitCode", "mem", "status", undefined, undefined]);
});

test("any text has a slug that Docker takes", () => {
  expect(["@Acme/Café Shop_2", "日本語"].map((text) => slug(text))).toEqual(["acme-cafe-shop-2", "x"]);
  const wellFormed = (text) => /^[a-z0-9]+(-[a-z0-9]+)*$/.test(slug(text)) && slug(text).length <= 40;
  fc.assert(fc.property(fc.string({ maxLength: 120, size: "max" }), wellFormed), seeded);
});
