import * as z from "zod/mini";
import { legible } from "../../../manifest/placeholder.js";
import { about, count, isolate, maybe, text, textMap } from "../../../manifest/schema/scalars.js";
import type { CallKind } from "../kind.js";

const schema = z.strictObject({
  run: about("A sh command.", text),
  env: maybe("Extra environment variables.", textMap),
  cwd: maybe("The folder to run in. Default: {workdir}, or the container's own.", text),
  service: maybe("Run in this service's container, or in a one-off one if it is not running.", text),
  isolate,
});

export type CommandInvoke = z.infer<typeof schema>;

export const command = {
  key: "run" as const,
  noun: "a command",
  schema,
  schemaId: "command",
  expects: { exitCode: maybe("The command's exit code. Default: 0.", count) },
  endingKey: "exitCode",
  defaultTimeoutSeconds: 1800,
  runsOn: ({ service }) => (service === undefined ? "host" : "service"),
  describe({ run }) {
    const [first = "", ...rest] = legible(run).trim().split("\n");
    return rest.length > 0 ? `${first} ...` : first;
  },
} satisfies CallKind<CommandInvoke>;

/** For the features that rewrite a command line: reruns, splitting and reporters. */
export function isCommand(invoke: object): invoke is CommandInvoke {
  return command.key in invoke;
}
