import * as z from "zod/mini";
import { callSchemas } from "./actions.js";
import { phasesSchema } from "./phases.js";
import { about, cpus, isolate, maybe, size, text, textMap, texts, valueMap, variableName } from "./scalars.js";

const secretSchema = z.union([
  variableName,
  z.strictObject({
    name: about("The environment variable.", variableName),
    profiles: maybe("Required under these profiles only. It is redacted under all.", texts),
  }),
]);

const profileSchema = z.strictObject({
  mem: maybe("The memory that the stack needs, such as 6g.", size),
  cpu: maybe("The CPUs that the stack needs.", cpus),
  extra: maybe("Free for your own use.", valueMap),
});

const paramSchema = z.union([
  z.string(),
  z.strictObject({
    default: maybe("The value when --param gives none. Without it the parameter is required.", z.string()),
    description: maybe("What the parameter is for.", text),
  }),
]);

const connectionSchema = z.union([
  z.strictObject({
    transport: maybe(
      "Default: http. sse also reaches a streamable HTTP server.",
      z.enum(["http", "streamable-http", "sse"]),
    ),
    url: about("A URL, or TARGET/path.", text),
    headers: maybe("Headers for every request.", textMap),
  }),
  z.strictObject({
    transport: maybe("Leave out, or write stdio.", z.literal("stdio")),
    command: about("The program to start.", text),
    args: maybe("Its arguments.", z.array(z.string())),
    env: maybe("Extra environment variables.", textMap),
    cwd: maybe("The folder to run in. Default: {workdir}.", text),
    isolate,
  }),
]);

const liveSchema = z.strictObject({
  project: maybe("The live stack's Compose project. Default: found by name or folder.", text),
  namespace: maybe(
    "The live stack's Kubernetes namespace. Default: those that the stack's files name.",
    z.string().check(z.regex(/^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/, "must be the name of a namespace")),
  ),
  targets: maybe("Base URLs that actions address as live-NAME.", textMap),
  data: maybe("Host paths of live data to search, beside the live stack's volumes and binds.", texts),
  markers: maybe("Texts that must not be in live data, beside the slot.", texts),
  queries: maybe(
    "Read-only calls that must count zero. `service` names a service of the live stack.",
    z.array(z.union(callSchemas)),
  ),
  ignore: maybe("Live services not to watch.", texts),
  required: maybe("Finding no live stack is an error.", z.boolean()),
});

const attempts = z.int().check(z.positive(), z.maximum(20));

const quarantineSchema = z.strictObject({
  test: about("A glob over the names of tests: ACTION, or ACTION > CASE.", text),
  reason: about("Why it must not block. Reports show this.", text),
  until: maybe("The last day, in UTC. Default: no end.", z.iso.date("must be a date such as 2027-03-31")),
});

const gateSchema = z.strictObject({
  attempts: maybe("Attempts for a failing test. Default: 3.", attempts),
  flakyAttempts: maybe("Attempts for a test that history shows to be flaky. Default: 5.", attempts),
  removed: maybe("What a removed or explicitly skipped test does. Default: warn.", z.enum(["warn", "block"])),
  outage: maybe(
    "What a failure does that the base has too since it was stored. Default: auto, which blocks if an earlier CI step may have caused it.",
    z.enum(["auto", "block", "warn"]),
  ),
  quarantine: maybe("Tests that run and are shown, but never block.", z.array(quarantineSchema)),
  baseRun: maybe("Run the base commit when the decision depends on it. Default: true.", z.boolean()),
  repeatBudget: maybe(
    "Seconds for repeating flaky and new tests. 0 repeats none. Default: 300.",
    z.number().check(z.nonnegative()),
  ),
});

export const manifestSchema = z.strictObject({
  apiVersion: about("The format's version.", z.literal("testenv/v1")),
  repo: about("The repo's name. Runs and their history are filed under it.", text),
  meta: maybe("Free for your own use. Copied to the RunResult.", valueMap),
  requires: maybe(
    "What a run needs.",
    z.strictObject({
      secrets: maybe("Environment variables that must be set and are redacted everywhere.", z.array(secretSchema)),
      profiles: maybe(
        "Named resource needs, chosen with --profile. Without it, the one named default applies, if any.",
        z.record(z.string(), profileSchema),
      ),
    }),
  ),
  params: maybe("Parameters and their defaults, read as {param.NAME}.", z.record(z.string(), paramSchema)),
  targets: maybe("Base URLs that actions address by name.", textMap),
  connections: maybe("MCP servers: group, then service.", z.record(z.string(), z.record(z.string(), connectionSchema))),
  environments: maybe("The names, or patterns such as test-*, that deployStack may use.", texts),
  live: maybe("The live stack that the run must not touch.", liveSchema),
  gate: maybe("How the gate judges. Read from the base commit.", gateSchema),
  phases: about("The six phases. Only test is required.", phasesSchema),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Connection = z.infer<typeof connectionSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type GateSettings = z.infer<typeof gateSchema>;
