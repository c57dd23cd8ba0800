import { attempt } from "../actions/attempt.js";
import { firstLine } from "../actions/command.js";
import { excerptOf } from "../actions/outcome.js";
import type { CommandInvoke, HttpInvoke } from "../manifest/schema/actions.js";
import type { Finding } from "../result/schema.js";
import type { Look } from "./look.js";

export async function callSucceeds(invoke: CommandInvoke | HttpInvoke, { caller }: Look): Promise<Finding> {
  const { status, reason, reply } = await attempt(caller, { invoke });
  const call = "run" in invoke ? `\`${firstLine(invoke.run)}\`` : `GET ${invoke.http}`;
  if (status === "pass") {
    return {
      status,
      detail: `${call} ${reply?.ending.kind === "http" ? `answered ${reply.ending.status}` : "exited with 0"}`,
    };
  }
  const output = reply?.ending.kind === "command" ? excerptOf(reply) : "";
  return { status, detail: `${call}: ${reason}${output && `\n${output}`}` };
}
