import * as z from "zod/mini";
import { command } from "../../actions/kinds/command/declaration.js";
import { CALL_KINDS, type DeclaredKind } from "../../actions/kinds/declarations.js";
import { expectSchema } from "./expect.js";
import { about, connection, maybe, seconds, text, textOrTexts, texts, valueMap } from "./scalars.js";

const timeout = maybe("Seconds. Default: 30 for a request, 1800 for a command.", seconds);

export const callSchemas = CALL_KINDS.map(({ schema }) => schema);

const callFields = {
  name: about("A unique name. Later steps read this one's response as {{name.field}}.", text),
  expect: maybe("What must hold. Success is expected too, unless a key says otherwise.", expectSchema),
  connection,
  timeout,
  secret: maybe("Redact the response, and every value taken from it.", z.boolean()),
};

export const namedCallSchema = z.strictObject({
  ...callFields,
  invoke: about("A command, HTTP request or MCP call.", z.union(callSchemas)),
});

const sequenceSchema = z.strictObject({
  sequence: about(
    "Steps that run in order and share cookies and values.",
    z.array(namedCallSchema).check(z.minLength(1)),
  ),
});

const evidenceSchema = z.strictObject({
  capture: maybe("What to keep. Default: response.", z.enum(["response", "stdout", "stderr", "both"])),
  extract: maybe("Keep only this field of the JSON.", text),
  saveTo: maybe("A path inside the run's folder.", text),
});

export const actionSchema = z.strictObject({
  ...callFields,
  name: about("A unique name. The gate compares tests by it.", text),
  each: maybe(
    "Rows, or a CSV, JSON or YAML file of them from {src}. Each is a test, and is read as {row.NAME}.",
    z.union([text, z.array(valueMap).check(z.minLength(1))]),
  ),
  invoke: about("A command, HTTP request, MCP call or sequence.", z.union([...callSchemas, sequenceSchema])),
  evidence: maybe("What to keep as proof.", evidenceSchema),
  needsStack: maybe("False when the action runs without the stack. Default: true.", z.boolean()),
  reset: maybe("Put the stack's data back first. Default: as test.reset says.", z.boolean()),
  tags: maybe("Labels for --tag.", texts),
  skip: maybe("Do not run the action, for this reason.", text),
  junit: maybe("JUnit reports that the command writes. Each case becomes a test.", textOrTexts),
  rerun: maybe("A command that runs only the cases in {tests}, and writes the same reports.", text),
  split: maybe(
    "Run a part in every shard: by {shard} of {shards}, or by the {files} that are dealt to it.",
    z.union([z.boolean(), z.strictObject({ files: about("The test files to deal by time, as globs.", textOrTexts) })]),
  ),
  artifacts: maybe("Files to keep, as globs.", textOrTexts),
});

export const stepSchema = z.strictObject({
  ...command.schema.shape,
  label: maybe("The step's name in progress and errors.", text),
  optional: maybe("A failure is a warning.", z.boolean()),
  timeout,
});

export const probeSchema = z.strictObject({
  probe: about("An HTTP target as in `http`, or the name of an MCP tool.", text),
  args: maybe("The MCP tool's arguments.", valueMap),
  connection,
  expect: maybe("http_NNN for that status. Any other word: the call succeeds.", text),
});

export type CallInvoke = z.infer<DeclaredKind["schema"]>;
export type { Expectation } from "./expect.js";
export type NamedCall = z.infer<typeof namedCallSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Probe = z.infer<typeof probeSchema>;
