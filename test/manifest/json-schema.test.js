import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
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
const ajv = new Ajv({ strict: false });

test("the committed JSON Schemas are the ones that the code gives", async () => {
  const { json } = await testenvJson(root, ["schema"]);
  expect(Object.keys(json)).toEqual(["manifest", "result", "decision"]);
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
  const fields = fieldsOf(committed.manifest);
  expect(fields.length).toBeGreaterThan(100);
  expect(fields.filter(([, field]) => !field.description).map(([name]) => name)).toEqual([]);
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
  [false, { apiVersion: "testenv/v2" }],
  [false, { action: { timout: 1 } }],
  [false, { action: { timeout: "1" } }],
  [false, { action: { invoke: { run: "a", http: ":1/" } } }],
  [false, { action: { invoke: null } }],
  [false, { phases: { setup: { assert: [{ type: "path_exists" }] } } }],
  [false, { phases: { setup: { steps: [] } } }],
])("an editor agrees with the loader (%s): %j", (valid, given) => {
  const raw = manifestWith(given);
  expect([ajv.validate(committed.manifest, raw), validateManifest(raw).valid]).toEqual([valid, valid]);
});
