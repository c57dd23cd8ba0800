import * as z from "zod/mini";
import { type SchemaName } from "./schema/url.js";
type JsonSchema = z.core.JSONSchema.BaseSchema;
/** Draft 7, which is what editors read best. */
export declare function jsonSchema(name: SchemaName): JsonSchema;
export {};
