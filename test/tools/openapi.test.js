import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { checksOf, startProject } from "../support/github/project.js";
import { installAction } from "../support/github/runner.js";
import { root } from "../support/repo.js";

const description = JSON.parse(
  readFileSync(join(import.meta.dirname, "node_modules/@octokit/openapi/generated/api.github.com.json"), "utf8"),
);

test("every request that the Action makes, and every answer of the stand-in, is as GitHub describes it", async () => {
  const project = await startProject(installAction(), checksOf(["cart"]));
  const { github } = project;
  const main = project.push();
  await main.step();
  const pull = project.pullRequest({ README: "words" }, { checkout: "head" });
  await pull.step({ inputs: { comment: true } });
  // So many of the same name that the base's is on none of the pages that are read.
  const [baseline] = github.artifactsOf(main.run, "testenv-baseline-");
  const other = github.addRun({ head_branch: "topic", head_sha: "0".repeat(40) });
  for (let n = 1; n <= 800; n++)
    github.addArtifact(other, baseline.name, baseline.zip, { id: n % 2 ? 20_000 + n : -n });
  github.comments.unshift({ ...github.comments[0], id: 2, user: { id: 5, type: "User" } });
  await pull.step({ inputs: { comment: true } });

  expect(github.requests.flatMap(violations)).toEqual([]);
  expect(new Set(github.requests.map((request) => operationOf(request).route))).toEqual(routesInSource());
});

test("a request or an answer that GitHub does not describe is caught", () => {
  const answer = { json: { total_count: 1, artifacts: [{ id: "one", event: "push" }] } };
  const list = { method: "GET", path: "/repos/a/b/actions/artifacts", query: { branch: "main", page: "x" }, answer };
  expect(violations(list)).toHaveLength(4);
  const post = { method: "POST", path: "/repos/a/b/issues/1/comments", query: {}, body: {}, answer: { status: 201 } };
  expect(violations(post)).toEqual([expect.stringContaining("must have required property 'body'")]);
});

function violations(request) {
  const { route, operation, values } = operationOf(request);
  const parameters = (operation.parameters ?? []).map(resolved);
  const { status = 200, json } = request.answer;
  const response = resolved(operation.responses[status]);
  const object = (place) => {
    const some = parameters.filter((parameter) => parameter.in === place);
    const properties = Object.fromEntries(some.map(({ name, schema }) => [name, schema]));
    return { properties, required: some.filter(({ required }) => required).map(({ name }) => name) };
  };
  return [
    ...(response ? [] : [`no answer ${status}`]),
    ...mismatches(object("path"), values, { coerceTypes: true }),
    ...mismatches(object("query"), { ...request.query }, { coerceTypes: true }),
    ...mismatches(jsonSchemaOf(operation.requestBody), request.body),
    // The stand-in leaves out the fields that nobody reads.
    ...(json ? mismatches(jsonSchemaOf(response), json, { partial: true }) : []),
  ].map((violation) => `${route}: ${violation}`);
}

function operationOf({ method, path }) {
  const templates = Object.keys(description.paths).sort((a, b) => a.split("{").length - b.split("{").length);
  for (const template of templates) {
    const operation = description.paths[template][method.toLowerCase()];
    const names = [...template.matchAll(/\{(.+?)\}/g)].map(([, name]) => name);
    const match = operation && new RegExp(`^${template.replace(/\{.+?\}/g, "([^/]+)")}$`).exec(path);
    const values = match && Object.fromEntries(names.map((name, index) => [name, match[index + 1]]));
    if (match) return { route: `${method} ${template}`, operation, values };
  }
  throw new Error(`GitHub has no ${method} ${path}`);
}

function mismatches(schema, value, { partial, coerceTypes } = {}) {
  if (!schema) return value === undefined ? [] : ["a body where none is described"];
  const ajv = new Ajv({ strict: false, validateFormats: false, allErrors: true, coerceTypes });
  return ajv.validate(closed(schema, partial), value) ? [] : ajv.errors.map((error) => ajv.errorsText([error]));
}

/** The schema with its references followed, and with no room for fields that it does not name. */
function closed(given, partial, depth = 0) {
  const { properties, items, required, type, nullable, enum: choices } = resolved(given);
  const inner = (schema) => (depth < 5 ? closed(schema, partial, depth + 1) : {});
  return {
    ...(type && { type, nullable }),
    ...(choices && { enum: choices }),
    ...(items && { items: inner(items) }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, inner(schema)])),
      required: partial ? [] : required,
      additionalProperties: false,
    }),
  };
}

function jsonSchemaOf(message) {
  return resolved(message)?.content?.["application/json"]?.schema;
}

function resolved(node) {
  const keys = node?.$ref?.split("/").slice(1);
  return keys ? resolved(keys.reduce((parent, key) => parent[key], description)) : node;
}

function routesInSource() {
  const files = readdirSync(join(root, "src/github"), { recursive: true }).filter((name) => name.endsWith(".ts"));
  const source = files.map((name) => readFileSync(join(root, "src/github", name), "utf8")).join();
  return new Set([...source.matchAll(/\.request\(\s*"([^"]+)"/g)].map(([, route]) => route));
}
