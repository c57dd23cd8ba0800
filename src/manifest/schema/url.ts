export const SCHEMA_NAMES = ["manifest", "actions", "result", "decision"] as const;
export type SchemaName = (typeof SCHEMA_NAMES)[number];

/** Where the committed JSON Schema is published. */
export function schemaUrl(name: SchemaName): string {
  return `https://raw.githubusercontent.com/horus/testenv/v1/schema/${name}.json`;
}
