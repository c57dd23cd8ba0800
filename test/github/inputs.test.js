import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { readInputs } from "../../src/github/inputs.js";
import { OUTPUTS } from "../../src/github/outputs.js";
import { metadata } from "../support/github/runner.js";
import { root } from "../support/repo.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

function inputsOf(given) {
  for (const [name, value] of Object.entries(given)) vi.stubEnv(`INPUT_${name.toUpperCase()}`, value);
  return readInputs();
}

test.each([
  [{ command: "deploy" }, 'the input command has "deploy": write one of gate, run, validate'],
  [{ comment: "yes" }, 'the input comment has "yes": write one of true, false'],
  [{ shard: "0/2" }, 'the input shard has "0/2": write I/N with I from 1 to N, such as 2/4'],
  [{ shard: "3/2" }, 'the input shard has "3/2": write I/N with I from 1 to N, such as 2/4'],
  [{ params: "a=1\nb" }, 'the input params has "b": write one NAME=value a line'],
  [{ "retention-days": "1.5" }, 'the input retention-days has "1.5": write a whole number of days'],
  [{ "run-class": "red" }, "the gate always runs as regression: for `run-class: red`, add `command: run`"],
  [{ command: "run", corpus: "old" }, "the inputs corpus and results are the gate's: remove them, or `command: run`"],
  [
    { shard: "1/2", results: "a" },
    "the input shard runs tests and results only judges them: give each a job of its own",
  ],
])("%j is refused", (given, message) => {
  expect(() => inputsOf(given)).toThrow(expect.objectContaining({ name: "UsageError", message }));
});

test.each([
  [{ variant: "null" }, ""],
  [{ variant: '{"os": "linux", "node": 20}' }, "node=20, os=linux"],
  [{ variant: '{"size": "big", "app": "api"}', profile: "big", manifest: "api" }, ""],
  [{ variant: '{"shard": 1}', shard: "1/2" }, ""],
  [{ variant: "postgres 16", shard: "1/2" }, "postgres 16"],
])("the variant of %j is %j", (given, variant) => {
  expect(inputsOf(given).variant).toBe(variant);
});

test("an absent input takes the default that action.yml gives it", () => {
  const absent = readInputs();
  const literal = Object.entries(metadata.inputs).filter(
    ([, input]) => input.default && !input.default.includes("${{"),
  );
  expect(literal.length).toBeGreaterThan(0);
  expect(inputsOf(Object.fromEntries(literal.map(([name, input]) => [name, input.default])))).toEqual(absent);
});

test("action.yml declares exactly the inputs that the code reads and the outputs that it sets", () => {
  const read = new Set();
  const env = new Proxy({}, { get: (_, name) => void read.add(name.replace(/^INPUT_/, "").toLowerCase()) });
  vi.stubGlobal("process", { env });
  readInputs();
  vi.unstubAllGlobals();
  expectSame([...read], Object.keys(metadata.inputs));
  expectSame(OUTPUTS, Object.keys(metadata.outputs));
});

const { workflow_call: call } = parse(readFileSync(join(root, ".github/workflows/gate.yml"), "utf8")).on;

test.each([
  ["Inputs", metadata.inputs],
  ["Outputs", metadata.outputs],
  ["Inputs of the workflow", call.inputs],
  ["Secrets of the workflow", call.secrets],
])("the manual lists under %s what is declared, with its defaults", (heading, declared) => {
  const page = heading.endsWith("workflow") ? "docs/shards.md" : "docs/github-action.md";
  const section = readFileSync(join(root, page), "utf8").split(new RegExp(`^#+ ${heading}$`, "m"))[1] ?? "";
  const rows = new Map(
    [...section.split("\n#")[0].matchAll(/^\| `([\w-]+)` \| (.*)$/gm)].map(([, name, rest]) => [name, rest]),
  );
  expectSame([...rows.keys()], Object.keys(declared));
  for (const [name, { default: fallback = "" }] of Object.entries(declared)) {
    if (fallback !== "") expect(rows.get(name).split(" | ")[0], name).toBe(`\`${fallback}\``);
  }
});

test("every use of the Action in the workflows and the manual gives only inputs that it has", () => {
  const filesIn = (dir) => readdirSync(join(root, dir)).map((name) => join(root, dir, name));
  const texts = [...filesIn(".github/workflows"), ...filesIn("docs")]
    .filter((file) => /\.(yml|md)$/.test(file))
    .map((file) => readFileSync(file, "utf8"));
  const steps = texts.flatMap((text) => [...text.matchAll(/^( *)- uses: (?:horus\/testenv@v1|\.\/)\n(?:\1 .*\n)*/gm)]);
  const given = steps.flatMap(([step]) => Object.keys(parse(step)[0].with ?? {}));
  expect(given.length).toBeGreaterThan(0);
  expect(given.filter((name) => !(name in metadata.inputs))).toEqual([]);
});

function expectSame(found, declared) {
  expect(found.length, "there was nothing to compare").toBeGreaterThan(0);
  expect([...found].sort()).toEqual([...declared].sort());
}
