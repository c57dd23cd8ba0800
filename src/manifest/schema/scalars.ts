import * as z from "zod/mini";

/** Attaches the text that editors show for a field. */
export function about<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description));
}

/** An optional field with its description. */
export function maybe<Schema extends z.ZodMiniType>(description: string, schema: Schema): z.ZodMiniOptional<Schema> {
  // `about` would build it twice, and building schemas is a large part of the time that `validate` takes.
  const field = z.optional(schema);
  z.globalRegistry.add(field, { description });
  return field;
}

export const text = z.string().check(z.minLength(1));
export const texts = z.array(text);
export const textOrTexts = z.union([text, texts.check(z.minLength(1))]);
export const textMap = z.record(z.string(), z.string());
export const valueMap = z.record(z.string(), z.unknown());
export const seconds = z.number().check(z.positive(), z.maximum(86_400));
export const count = z.int().check(z.nonnegative());
export const isolate = maybe(
  "False lets the command reach the live stack's ports and the engine itself. It is then only watched.",
  z.boolean(),
);
export const connection = maybe("The MCP server, as group.service of `connections`.", text);
export const variableName = z
  .string()
  .check(z.regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be the name of an environment variable"));
export const size = z
  .string()
  .check(z.regex(/^\d+(\.\d+)? ?([kmgtKMGT]i?)?[bB]?$/, "must be a size such as 512m or 6g"));
export const cpus = z.string().check(z.regex(/^\d+(\.\d+)?$/, "must be a number of CPUs such as 2 or 0.5"));

/** Bytes in a `size`. Units are powers of 1024, as Docker reads them. */
export function sizeInBytes(written: string): number {
  const unit = /[kmgt]/i.exec(written)?.[0].toLowerCase() ?? " ";
  return Math.round(Number.parseFloat(written) * 1024 ** " kmgt".indexOf(unit));
}
