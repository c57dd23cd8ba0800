import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { expect, test } from "vitest";
import { jsonSchema } from "../../src/manifest/json-schema.js";
import { assertionSchema } from "../../src/manifest/schema/assertions.js";
import { root } from "../support/repo.js";
import { fieldsOf, problemsOf } from "./support.js";

function filesIn(folder, pattern, options) {
  const names = readdirSync(join(root, folder), options).filter((name) => pattern.test(name));
  return names.map((name) => [join(folder, name), readFileSync(join(root, folder, name), "utf8")]);
}

const pages = [...filesIn(".", /\.md$/), ...filesIn("docs", /\.md$/)];
const shown = pages.flatMap(([name, text]) => {
  const blocks = [];
  marked.walkTokens(marked.lexer(text), (token) => {
    if (token.type === "code" && token.lang === "yaml" && /^apiVersion:/m.test(token.text)) blocks.push(token.text);
  });
  return blocks.map((block, index) => [`${name}, manifest ${index + 1}`, block]);
});
const fixtures = filesIn("fixtures", /^(?!.*node_modules).*\.testenv\/[^/]+\.ya?ml$/, { recursive: true });

test("there are manifests to check", () => {
  expect(Math.min(shown.length, fixtures.length)).toBeGreaterThan(0);
});

test.each([...shown, ...fixtures])("%s is valid, with no warning", (_, text) => {
  expect(problemsOf(text)).toEqual([]);
});

test("the docs mention every key and assertion type of the manifest, as code", () => {
  const code = pages.flatMap(([, text]) => text.match(/```[\s\S]*?```|`[^`\n]+`/g) ?? []).join(" ");
  const words = new Set(code.match(/\w+/g));
  const types = assertionSchema.def.options.flatMap(({ shape }) => shape.type.def.values);
  const keys = new Set([...fieldsOf(jsonSchema("manifest")).map(([name]) => name), ...types]);
  expect(keys.size).toBeGreaterThan(100);
  expect([...keys].filter((key) => !words.has(key))).toEqual([]);
});
