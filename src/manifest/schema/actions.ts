import * as z from "zod/mini";
import { about, count, maybe, seconds, text, textMap, textOrTexts, texts, valueMap } from "./scalars.js";

const timeout = maybe("Seconds. Default: 30 for a request, 1800 for a command.", seconds);
const connection = maybe("The MCP server, as group.service of `connections`.", text);

const commandFields = {
  run: about("A sh command.", text),
  env: maybe("Extra environment variables.", textMap),
  cwd: maybe("The folder to run in. Default: {workdir}, or the container's own.", text),
  service: maybe("Run in this service's container, or in a one-off one if it is not running.", text),
};

export const commandSchema = z.strictObject(commandFields);

const filePart = z.strictObject({
  file: about("The file to upload, relative to {workdir}.", text),
  filename: maybe("The name to send. Default: the file's own.", text),
  contentType: maybe("The part's content type.", text),
});

export const httpSchema = z.strictObject({
  http: about("[METHOD ]TARGET[:CONTAINER_PORT]/path, :PORT/path or a URL.", text),
  method: maybe("Default: GET, or POST when there is a body.", text),
  headers: maybe("Request headers.", textMap),
  body: maybe("Text is sent as it is, anything else as JSON.", z.unknown()),
  bodyFile: maybe("A file to send as the body, relative to {workdir}.", text),
  form: maybe("Fields to send URL-encoded.", textMap),
  multipart: maybe(
    "Fields and files to send as multipart/form-data.",
    z.record(z.string(), z.union([z.string(), filePart])),
  ),
  followRedirects: maybe("Default: false.", z.boolean()),
});

export const toolSchema = z.strictObject({
  tool: about("The name of an MCP tool.", text),
  args: maybe("The tool's arguments.", valueMap),
  connection,
});

const statuses = [
  z.int().check(z.minimum(100), z.maximum(599)),
  z.string().check(z.regex(/^[1-5](\d\d|xx)$/, "must be a status such as 404, or a class such as 4xx")),
] as const;

const expectSchema = z.strictObject({
  exitCode: maybe("The command's exit code. Default: 0.", count),
  status: maybe(
    "The HTTP status, a class such as 4xx, or a list of those that will do. Default: 2xx.",
    z.union([...statuses, z.array(z.union(statuses)).check(z.minLength(1))]),
  ),
  contains: maybe("Text, or several texts, that the output or body holds.", textOrTexts),
  matches: maybe("A regular expression that the output or body matches.", text),
  returns: maybe("A field, or several, that is there and not null.", textOrTexts),
  field: maybe("The path of the field that `equals` or `count` looks at.", text),
  equals: maybe("The value of `field`, or of the whole response.", z.unknown()),
  json: maybe("A subset of the JSON response.", z.unknown()),
  headers: maybe("Response headers and their values.", textMap),
  error: maybe("MCP: true when the call must fail, or text that its error holds.", z.union([z.boolean(), text])),
  maxMs: maybe("The longest the call may take, in milliseconds.", z.number().check(z.positive())),
  count: maybe("An array's length, else a numeric count or total, else the only array field's length.", count),
  within: maybe("Repeat the call for up to this many seconds, until everything holds.", seconds),
});

const calls = [commandSchema, httpSchema, toolSchema] as const;

const callFields = {
  name: about("A unique name. Later steps read this one's response as {{name.field}}.", text),
  expect: maybe("What must hold. Success is expected too, unless a key says otherwise.", expectSchema),
  connection,
  timeout,
  secret: maybe("Redact the response, and every value taken from it.", z.boolean()),
};

export const namedCallSchema = z.strictObject({
  ...callFields,
  invoke: about("A command, HTTP request or MCP call.", z.union(calls)),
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
  invoke: about("A command, HTTP request, MCP call or sequence.", z.union([...calls, sequenceSchema])),
  evidence: maybe("What to keep as proof.", evidenceSchema),
  needsStack: maybe("False when the action runs without the stack. Default: true.", z.boolean()),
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
  ...commandFields,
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

export type CommandInvoke = z.infer<typeof commandSchema>;
export type HttpInvoke = z.infer<typeof httpSchema>;
export type ToolInvoke = z.infer<typeof toolSchema>;
export type CallInvoke = CommandInvoke | HttpInvoke | ToolInvoke;
export type Expectation = z.infer<typeof expectSchema>;
export type NamedCall = z.infer<typeof namedCallSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Step = z.infer<typeof stepSchema>;
export type Probe = z.infer<typeof probeSchema>;
