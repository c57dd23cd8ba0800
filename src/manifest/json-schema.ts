import * as z from "zod/mini";
import { CALL_KINDS } from "../actions/kinds/declarations.js";
import { decisionSchema } from "../result/decision.js";
import { runResultSchema } from "../result/schema.js";
import { FREE_KEY } from "./loader/conform.js";
import { namedCallSchema, stepSchema } from "./schema/actions.js";
import { assertionSchema } from "./schema/assertions.js";
import { manifestSchema } from "./schema/manifest.js";
import { type SchemaName, schemaUrl } from "./schema/url.js";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const SOURCES = {
  manifest: { title: "testenv manifest", schema: manifestSchema },
  result: { title: "testenv RunResult", schema: runResultSchema },
  decision: { title: "testenv gate decision", schema: decisionSchema },
};

/** Parts that recur, and so are written once under `definitions`. */
const DEFINITIONS = {
  assertion: assertionSchema,
  step: stepSchema,
  namedCall: namedCallSchema,
  ...Object.fromEntries(CALL_KINDS.map(({ schemaId, schema }) => [schemaId, schema])),
};

/** Draft 7, which is what editors read best. */
export function jsonSchema(name: SchemaName): JsonSchema {
  for (const [id, schema] of Object.entries(DEFINITIONS)) z.globalRegistry.add(schema, { id });
  const { title, schema } = SOURCES[name];
  const override = name === "manifest" ? loosen : undefined;
  const { $schema, ...body } = z.toJSONSchema(schema, { target: "draft-7", io: "input", override });
  return { $schema, $id: schemaUrl(name), title, ...body };
}

/** The loader takes more than the zod schema alone, and an editor should not flag what the loader takes. */
function loosen({ jsonSchema: node }: { jsonSchema: JsonSchema }): void {
  const loose: Record<string, unknown> = node;
  delete node.propertyNames;
  if (node.additionalProperties === false) node.patternProperties = { [FREE_KEY.source]: {} };
  if (node.type === "object" && !node.required?.length) loose.type = ["object", "null"];
  if (node.type === "string" && !node.enum && node.const === undefined) loose.type = ["string", "number", "boolean"];
}
