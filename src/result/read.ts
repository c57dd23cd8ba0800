import { readFileSync, statSync } from "node:fs";
import * as z from "zod/mini";
import { messageOf, UsageError } from "../errors.js";
import type { Problem } from "../manifest/loaded.js";
import { listed } from "../manifest/loader/findings.js";
import { firstFew } from "./excerpt.js";
import { type RunResult, runResultSchema } from "./schema.js";

export const MAX_RESULT_BYTES = 128 * 1024 * 1024;
/** The compiled schema is six times as fast, which pays for compiling it only on a large result. */
const WORTH_COMPILING = 500_000;

let compiled: typeof runResultSchema | undefined;

export type ResultValidation =
  | { ok: true; valid: true; data: RunResult; errors: Problem[] }
  | { ok: false; valid: false; data?: undefined; errors: Problem[] };

export function validateRunResult(raw: unknown): ResultValidation {
  const parsed = (compiled ?? runResultSchema).safeParse(raw, { reportInput: true });
  if (parsed.success) return { ok: true, valid: true, data: parsed.data, errors: [] };
  const errors = parsed.error.issues.map((issue) => ({ path: issue.path.join("."), ...describe(issue) }));
  return { ok: false, valid: false, errors };
}

/** Reads a stored RunResult. Throws a `UsageError` that names the file and what is wrong with it. */
export function readRunResult(file: string): RunResult {
  let bytes: Buffer | undefined;
  try {
    if (statSync(file).size <= MAX_RESULT_BYTES) bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`cannot read the result ${file}: ${messageOf(error)}`);
  }
  if (!bytes) throw new UsageError(`${file} is over the limit of ${MAX_RESULT_BYTES / 2 ** 20} MiB for a result`);
  return parseRunResult(new TextDecoder().decode(bytes), file);
}

/** The same for text from elsewhere. `name` stands for it in errors. */
export function parseRunResult(text: string, name: string): RunResult {
  let raw: unknown;
  try {
    raw = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${name} is not JSON: ${messageOf(error)}`);
  }
  if (text.length > WORTH_COMPILING) compiled ??= z.compile(runResultSchema);
  const { data, errors } = validateRunResult(raw);
  if (data) return data;
  const shown = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message));

  throw new UsageError(`${name} is not a RunResult: ${firstFew(shown, 3, "; ")}`);
}

function describe(issue: z.core.$ZodIssue): Pick<Problem, "code" | "message"> {
  if (issue.input === undefined) return { code: "missing_key", message: "is missing" };
  if (issue.code === "invalid_type") return { code: issue.code, message: `must be of type ${issue.expected}` };
  if (issue.code === "invalid_value")
    return { code: issue.code, message: `must be ${listed(issue.values.map(String))}` };
  const message = issue.code === "too_small" ? `must be at least ${issue.minimum}` : "is not valid";
  return { code: "invalid_value", message };
}
