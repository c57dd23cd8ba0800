import * as z from "zod/mini";
import { CALL_KINDS } from "../actions/kinds/declarations.js";
import { decisionSchema } from "../result/decision.js";
import { runResultSchema } from "../result/schema.js";
import { isMap } from "./field.js";
import { FREE_KEY } from "./loader/conform.js";
import { actionSchema, namedCallSchema, stepSchema } from "./schema/actions.js";
import { assertionSchema } from "./schema/assertions.js";
import { expectSchema } from "./schema/expect.js";
import { manifestSchema } from "./schema/manifest.js";
import { includedFileSchema } from "./schema/phases.js";
import { type SchemaName, schemaUrl } from "./schema/url.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const SOURCES = {
  manifest: { title: "testenv manifest", schema: manifestSchema },
  actions: { title: "testenv included file of actions", schema: includedFileSchema },
  result: { title: "testenv RunResult", schema: runResultSchema },
  decision: { title: "testenv gate decision", schema: decisionSchema },
};

/** Parts that recur, and so are written once under `definitions`. */
const DEFINITIONS = {
  assertion: assertionSchema,
  action: actionSchema,
  expect: expectSchema,
  step: stepSchema,
  namedCall: namedCallSchema,
  ...Object.fromEntries(CALL_KINDS.map(({ schemaId, schema }) => [schemaId, schema])),
};

/** Draft 7, which is what editors read best. */
export function jsonSchema(name: SchemaName): JsonSchema {
  for (const [id, schema] of Object.entries(DEFINITIONS)) z.globalRegistry.add(schema, { id });
  const { title, schema } = SOURCES[name];
  const isInput = name === "manifest" || name === "actions";
  const { $schema, ...body } = z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override: isInput ? loosen : undefined,
  });
  if (isInput) {
    for (const [id, definition] of Object.entries(body.definitions ?? {})) if (id !== "assertion") takeRows(definition);
    Object.assign(body.definitions ?? {}, { row: { type: "string", pattern: String.raw`^\{row\..+\}$` } });
  }
  const head = { $schema, $id: schemaUrl(name), title };
  if (name !== "actions") return { ...head, ...body };
  const { definitions, ...map } = body;
  return { ...head, anyOf: [map, map.properties?.actions as JsonSchema], definitions };
}

/** In a table, `{row.NAME}` may stand for any value. */
function takeRows(node: unknown): void {
  if (typeof node !== "object" || node === null) return;
  for (const child of Object.values(node)) takeRows(child);
  const { properties, items } = node as Record<string, unknown>;
  const orRow = (field: unknown): JsonSchema => {
    const { description, ...rest } = field as JsonSchema;
    const takesText = [rest.type].flat().includes("string") && !rest.enum;
    return takesText ? (field as JsonSchema) : { description, anyOf: [rest, { $ref: "#/definitions/row" }] };
  };
  if (isMap(items)) Object.assign(node, { items: orRow(items) });
  if (isMap(properties)) for (const [key, field] of Object.entries(properties)) properties[key] = orRow(field);
}

/** The loader takes more than the zod schema alone, and an editor should not flag what the loader takes. */
function loosen({ jsonSchema: node }: { jsonSchema: JsonSchema }): void {
  const loose: Record<string, unknown> = node;
  delete node.propertyNames;
  if (node.additionalProperties === false) node.patternProperties = { [FREE_KEY.source]: {} };
  // `include` can stand for `actions`, and null drops a default header or variable.
  if (node.properties?.include) node.required = [];
  for (const key of ["headers", "env"]) {
    const map = node.properties?.[key];
    if (isMap(map) && isMap(map.additionalProperties))
      map.additionalProperties = { type: ["string", "number", "boolean", "null"] };
  }
  if (node.type === "object" && !node.required?.length) loose.type = ["object", "null"];
  if (node.type === "string" && !node.enum && node.const === undefined) loose.type = ["string", "number", "boolean"];
}
