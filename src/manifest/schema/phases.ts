import * as z from "zod/mini";
import { BUILT_IN_PROVIDERS, type BuiltInProvider } from "../../providers/declarations.js";
import { actionSchema, namedCallSchema, probeSchema, stepSchema } from "./actions.js";
import { assertionSchema, isolationChecks, isolationSwitches } from "./assertions.js";
import { checkpointSchema, egressSchema, hardeningSchema } from "./launch.js";
import { about, maybe, seconds, text, textMap, textOrTexts, texts } from "./scalars.js";

const steps = maybe("Commands that run in order.", z.array(stepSchema).check(z.minLength(1)));
const assert = maybe("What must hold at the end of the phase.", z.array(assertionSchema));
const hooks = z.array(z.union([stepSchema, namedCallSchema])).check(z.minLength(1));

const setup = z.strictObject({ steps, assert, isolationChecks: isolationSwitches(isolationChecks.setup) });

const providerKeys = Object.fromEntries(BUILT_IN_PROVIDERS.map(({ name, schema }) => [name, schema])) as {
  [Provider in BuiltInProvider as Provider["name"]]: Provider["schema"];
};

export const launchSchema = z.strictObject({
  ...providerKeys,
  steps,
  timeout: maybe("Seconds that the provisioner may take. Default: 1800.", seconds),
  mayFail: maybe("Services that may exit with another code than 0 without failing the run.", texts),
  reset: maybe(
    "Exceptions to what a reset restarts. False saves no data for one.",
    z.union([
      z.literal(false),
      z.strictObject({
        restart: maybe("Services to restart each time, as for a cache in their memory.", texts),
        keep: maybe("Services to leave running, with their data.", texts),
      }),
    ]),
  ),
  checkpoint: maybe("Keep what the one-shots made, and skip them while their inputs are the same.", checkpointSchema),
  hardening: maybe("Limits for every container.", hardeningSchema),
  egress: maybe("What the stack may reach outside itself.", egressSchema),
  assert,
  isolationChecks: isolationSwitches(isolationChecks.launch),
});

const awaitReady = z.strictObject({
  jobs: maybe("One-shot services that must exit 0 before the tests begin.", texts),
  poll: maybe("Probes that must hold.", z.array(probeSchema).check(z.minLength(1))),
  timeout: maybe("Seconds to wait, pulls and builds aside. Default: 180.", seconds),
  interval: maybe("The longest wait between two looks, in seconds. Default: 5.", seconds),
  earlyChecks: maybe(
    "False leaves health checks to the engine, for those with side effects. Default: true.",
    z.boolean(),
  ),
  assert,
});

const connection = z.strictObject({
  steps,
  emit: maybe("Where the connection manifest is. testenv writes it unless the launch or a step did.", text),
  assert,
});

/** Keys of `test` that are folded into its actions when the manifest is loaded. */
export const suiteFields = {
  include: maybe("Files with more actions, as globs from {src}. !GLOB leaves files out.", textOrTexts),
  headers: maybe("Headers for every request to the test stack. In a request, null drops one.", textMap),
  env: maybe("Environment variables for every command of the tests. In a command, null drops one.", textMap),
};

const actions = about("The tests.", z.array(actionSchema).check(z.minLength(1)));

export const includedFileSchema = z.strictObject({ headers: suiteFields.headers, env: suiteFields.env, actions });

const test = z.strictObject({
  policy: maybe("Whether a failure stops the rest. Default: fail-fast.", z.enum(["fail-fast", "run-all"])),
  concurrency: maybe("How many actions run at once. Default: 1.", z.int().check(z.positive())),
  reset: maybe("each puts the stack's data back before every action.", z.literal("each")),
  before: maybe("Steps, and named calls whose values every action can read.", hooks),
  after: maybe("Steps and named calls that run after the actions, whatever they did.", hooks),
  ...suiteFields,
  actions,
  assert,
});

const teardown = z.strictObject({
  steps,
  artifacts: maybe(
    "Globs of files to keep from each service once it has stopped, such as coverage.",
    z.record(z.string(), textOrTexts),
  ),
  provisioner: maybe("A command that removes what the launch's provisioner started.", text),
  timeout: maybe("Seconds that the provisioner may take. Default: 300.", seconds),
  assert,
  isolationChecks: isolationSwitches(isolationChecks.teardown),
});

export const phasesSchema = z.strictObject({
  setup: maybe("Prepare the code and check that nothing is shared.", setup),
  launch: maybe("Start the stack.", launchSchema),
  await_ready: maybe("Wait until the stack answers.", awaitReady),
  connection: maybe("Write down how to reach the stack.", connection),
  test: about("Run the actions.", test),
  teardown: maybe("Remove the stack and check the live one.", teardown),
});
