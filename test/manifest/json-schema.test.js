import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { jsonSchema } from "../../src/manifest/json-schema.js";
import { validateManifest } from "../../src/manifest/validate.js";
import { testenv, testenvJson } from "../support/cli.js";
import { root } from "../support/repo.js";
import { fieldsOf, manifestWith } from "./support.js";

const committed = Object.fromEntries(
  readdirSync(join(root, "schema")).map((file) => [
    file.replace(".json", ""),
    JSON.parse(readFileSync(join(root, "schema", file), "utf8")),
  ]),
);
const ajv = new Ajv({ strict: false, validateFormats: false });
const [ofManifest, ofActions] = [jsonSchema("manifest"), jsonSchema("actions")];

test("the committed JSON Schemas are the ones that the code gives", async () => {
  const { json } = await testenvJson(root, ["schema"]);
  expect(Object.keys(json)).toEqual(["manifest", "actions", "result", "decision"]);
  expect(committed, "schema/ is stale: run `npm run bundle`").toEqual(json);
  for (const schema of Object.values(committed)) expect(ajv.validateSchema(schema)).toBe(true);
});

test("schema prints one by name, and refuses another", async () => {
  expect((await testenvJson(root, ["schema", "result"])).json.title).toBe("testenv RunResult");
  expect(await testenv(root, ["schema", "manifests"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('did you mean "manifest"?'),
  });
});

test("every field of a manifest has a description", () => {
  const fields = fieldsOf(ofManifest);
  expect(fields.length).toBeGreaterThan(100);
  expect(fields.filter(([, field]) => !field.description).map(([name]) => name)).toEqual([]);
});

test("an editor takes an included file as a map or a list, and a manifest that only includes", () => {
  const actions = [{ name: "a", invoke: { run: "true" } }];
  const files = [actions, { actions, headers: { a: "b" } }, { actions, include: "x" }, [{ name: "a" }]];
  expect(files.map((file) => ajv.validate(ofActions, file))).toEqual([true, true, false, false]);
  expect(ajv.validate(ofManifest, manifestWith({ phases: { test: { include: "api/*.yaml" } } }))).toBe(true);
});

test.each([
  [true, { "x-anchors": [1], meta: { a: 1 }, action: { "x-owner": "me", meta: 1 } }],
  [
    true,
    { repo: 2024, action: { name: 1.1, invoke: { run: true, env: { A: 1, B: false } }, expect: { contains: 7 } } },
  ],
  [true, { requires: { profiles: { a: { mem: "6GB", cpu: 4 }, b: null } }, phases: { teardown: null } }],
  [true, { phases: { launch: { compose: true } } }],
  [true, { phases: { launch: { compose: { files: ["a"], binds: { "./a": "copy" } } } } }],
  [
    true,
    {
      action: { each: [{ s: 200, n: 1 }], invoke: { http: ":1/" }, expect: { status: ["{row.s}"], count: "{row.n?}" } },
    },
  ],
  [true, { phases: { test: { env: { A: "1" }, actions: [{ name: "a", invoke: { run: "a", env: { A: null } } }] } } }],
  [false, { action: { expect: { fields: { a: { greater: 1 } } } } }],
  [false, { apiVersion: "testenv/v2" }],
  [false, { action: { timout: 1 } }],
  [false, { action: { timeout: "1" } }],
  [false, { action: { invoke: { run: "a", http: ":1/" } } }],
  [false, { action: { invoke: null } }],
  [false, { phases: { setup: { assert: [{ type: "path_exists" }] } } }],
  [false, { phases: { setup: { steps: [] } } }],
])("an editor agrees with the loader (%s): %j", (valid, given) => {
  const raw = manifestWith(given);
  expect([ajv.validate(ofManifest, raw), validateManifest(raw).valid]).toEqual([valid, valid]);
});
