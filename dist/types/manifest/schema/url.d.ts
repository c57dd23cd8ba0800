export declare const SCHEMA_NAMES: readonly ["manifest", "actions", "result", "decision"];
export type SchemaName = (typeof SCHEMA_NAMES)[number];
/** Where the committed JSON Schema is published. */
export declare function schemaUrl(name: SchemaName): string;
