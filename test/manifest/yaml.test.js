import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { assertManifest, validateManifest } from "../../src/manifest/validate.js";
import { manifestWith, problemsOf, textWith } from "./support.js";

const actionsOf = (text) => assertManifest(text).phases.test.actions;
const places = (text) => validateManifest(text).errors.map(({ line, column, code }) => `${line}:${column} ${code}`);

describe("files as people save them", () => {
  const text = textWith("- name: café\n  invoke:\n    run: |\n      echo one\n      echo two");

  test.each([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["CR", text.replaceAll("\n", "\r")],
    ["a byte-order mark", `\uFEFF${text}`],
    ["document markers", `%YAML 1.1\n---\n${text}...\n`],
    ["an empty last document", `# head\n---\n${text}---\n# nothing\n`],
    ["JSON", JSON.stringify(parse(text), undefined, "\t")],
  ])("%s changes nothing", (_, variant) => {
    expect(actionsOf(variant)).toEqual([{ name: "café", invoke: { run: "echo one\necho two\n" } }]);
  });

  test("a number or boolean where text is meant is kept as written", () => {
    const [action] = actionsOf(
      textWith(
        "- name: 1.10\n  tags: [007, True, 1e3]\n  invoke: { run: true, env: { 010: 0x1F } }\n  expect: { contains: 1.0, json: { v: 1.10 } }",
      ),
    );
    expect(action).toEqual({
      name: "1.10",
      tags: ["007", "True", "1e3"],
      invoke: { run: "true", env: { "010": "0x1F" } },
      expect: { contains: "1.0", json: { v: 1.1 } },
    });
  });

  test("a number that a body cannot carry as written is a warning", () => {
    expect(
      problemsOf(textWith("- { name: a, invoke: { http: ':80/', body: [007, 9007199254740993, 1.50] } }")),
    ).toEqual(["warning: suspicious at 0.invoke.body.0: 007 is read as 7; if it is text, put it in quotes"]);
  });

  test("a map's own keys win over merged ones, and an earlier merge over a later one", () => {
    const anchors = "x-a: &a { timeout: 1, tags: [a] }\nx-b: &b { timeout: 2, skip: b, invoke: { run: b } }\n";
    expect(actionsOf(anchors + textWith("- { tags: [own], <<: [*a, *b], name: n }"))).toEqual([
      { name: "n", timeout: 1, tags: ["own"], skip: "b", invoke: { run: "b" } },
    ]);
  });

  test("one anchor serves hundreds of aliases, and a mistake in it is told once", () => {
    const uses = Array.from({ length: 300 }, (_, index) => `- { name: n${index}, invoke: *call }`).join("\n");
    expect(actionsOf(`x-call: &call { run: ok }\n${textWith(uses)}`)).toHaveLength(300);
    expect(places(`x-call: &call { run: ok, cdw: x }\n${textWith(uses)}`)).toEqual(["1:26 unknown_key"]);
  });

  test("a key named __proto__ is only a key", () => {
    const [{ invoke }] = actionsOf(textWith("- { name: a, invoke: { http: ':80/', body: { __proto__: { x: 1 } } } }"));
    expect(JSON.stringify(invoke.body)).toBe('{"__proto__":{"x":1}}');
  });
});

describe("placeholders without quotes", () => {
  const asserting = (path) =>
    textWith(
      "- { name: a, invoke: { run: x } }",
      `  setup:\n    assert:\n      - type: path_exists\n        path: ${path}\n`,
    );

  test.each(["{workdir}/dist", "{workdir}", "{src}/{slot}.txt"])("%s is text", (path) => {
    expect(assertManifest(asserting(path)).phases.setup.assert[0].path).toBe(path);
  });

  test("they work inside a flow map, and columns after them stay true", () => {
    const steps = "- name: a\n  invoke:\n    sequence:\n      - { name: s, invoke: { run: cp {src} {workdir} } }\n";
    const use = "      - { name: t, invoke: { http: http://h/{{s.id}}, body: { id: {{s.id}} }, MORE } }";
    expect(
      actionsOf(textWith(steps + use.replace(", MORE", "")))[0].invoke.sequence.map(({ invoke }) => invoke),
    ).toEqual([{ run: "cp {src} {workdir}" }, { http: "http://h/{{s.id}}", body: { id: "{{s.id}}" } }]);
    expect(places(textWith(steps + use.replace("MORE", "oops: 1")))).toEqual([
      `10:${use.indexOf("MORE") + 7} unknown_key`,
    ]);
  });

  test("they survive another YAML reader, which takes them for maps", () => {
    expect(assertManifest(parse(asserting("{workdir}"))).phases.setup.assert[0].path).toBe("{workdir}");
  });
});

test.each([
  ["", "1:1 the manifest is empty"],
  ["- a", "1:1 must be a map, but is a list"],
  ["a: 1\n---\nb: 2", "2:1 a second YAML document starts here"],
  ["repo: a\nrepo: b", '2:1 the key "repo" is written twice'],
  ["a: { <<: { b: 1 }, b: 2, b: 3 }", '1:26 the key "b" is written twice'],
  ["a:\n\tb: 1", "2:1 not valid YAML: Tabs are not allowed as indentation; indent with spaces"],
  [
    "run: echo a: b",
    '1:6 not valid YAML: Nested mappings are not allowed in compact mappings; quote a value that holds ": "',
  ],
  ["run: ! grep x", '1:8 YAML takes "!" for a tag and drops it; put the whole value in quotes'],
  ["junit: *.xml", "1:8 no anchor &.xml comes before this alias; if this is text, put it in quotes"],
  ["```yaml\na: 1\n```", "1:1 not valid YAML: this line is a Markdown code fence"],
  ["a:\u00A01\nb: 2", "this line has a no-break space"],
  ["repo: a\n\u00A0\u00A0meta: {}", "it has a no-break space"],
  ["a: &a [*a]", "1:8 the alias *a is inside its own anchor"],
  ["a: { <<: 1 }", "1:10 << merges a map, or a list of maps"],
])("%j is refused in its place", (text, start) => {
  const errors = validateManifest(text).errors.map(({ line, column, message }) => `${line}:${column} ${message}`);
  expect(errors).toContainEqual(expect.stringContaining(start));
});

describe("limits", () => {
  const doubling = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
  const cycle = {};
  cycle.meta = cycle;

  test.each([
    ["size", `# ${"x".repeat(5 * 2 ** 20)}`, "over the limit of 4 MiB"],
    ["tokens", "\n".repeat(2_000_000), "over the limit of 1500000 YAML tokens"],
    ["flow nesting", "[".repeat(100_000), "nested more than 64 levels deep"],
    ["block nesting", "- ".repeat(100_000), "nested more than 64 levels deep"],
    ["aliases of aliases", `a0: &a0 x\n${doubling.join("\n")}`, "with its aliases and tables expanded"],
    [
      "aliases of a long text",
      `a: &a ${"x".repeat(2 ** 20)}\nb: [${"*a,".repeat(100)}]`,
      "with its aliases and tables expanded",
    ],
    ["a cycle in a parsed value", cycle, "nested more than 64 levels deep"],
  ])("%s", (_, raw, message) => {
    expect(validateManifest(raw).errors).toMatchObject([{ code: "limit", message: expect.stringContaining(message) }]);
  });

  test("errors stop at a thousand", () => {
    const { errors } = validateManifest(Array.from({ length: 5000 }, (_, index) => `k${index}: 1`).join("\n"));
    expect(errors).toHaveLength(1001);
    expect(errors).toContainEqual(expect.objectContaining({ message: "stopped after 1000 errors" }));
  });
});

test("a body means what the YAML library says it means", () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 4 }), (body) => {
      const text = stringify(manifestWith({ action: { invoke: { http: ":80/", body } } }));
      fc.pre(!text.includes("{{"));
      expect(actionsOf(text)[0].invoke.body).toEqual(parse(text).phases.test.actions[0].invoke.body);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("no damage to a manifest makes the loader throw, or point outside the text", () => {
  const text = textWith(
    "- &a\n  name: a\n  invoke:\n    sequence:\n      - { name: s, invoke: { http: 'GET web/{slot}' } }\n  expect: { matches: x }\n- { <<: *a, name: b }",
    "  launch: { processes: { web: { run: x } } }\n  setup:\n    assert: [{ type: http_ok, url: web/ }]\n",
  );
  const inserted = fc.constantFrom(..."{}[]:,-&*!|>'\"#?\n\t \0", "", "{slot}", "{{s.x}}", "<<: ", "---\n", "null");
  const edits = fc.array(fc.tuple(fc.nat(text.length), fc.nat(8), inserted), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(edits, (all) => {
      const damaged = all.reduce((now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut), text);
      const { ok, errors } = validateManifest(damaged);
      expect(ok).toBe(errors.length === 0);
      for (const { line, column } of errors)
        expect(damaged.split("\n")[line - 1].length + 1).toBeGreaterThanOrEqual(column);
    }),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
  );
});
