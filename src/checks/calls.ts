import { attempt } from "../actions/attempt.js";
import { describeCall } from "../actions/kinds/declarations.js";
import { excerptOf } from "../actions/outcome.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";

export async function commandSucceeds(run: string, { caller }: CheckContext): Promise<Finding> {
  const { status, reason, reply } = await attempt(caller, { invoke: { run } });
  const call = `\`${describeCall({ run })}\``;
  if (status === "pass") return { status, detail: `${call} exited with 0` };
  const output = reply ? excerptOf(reply) : "";
  return { status, detail: `${call}: ${reason}${output && `\n${output}`}` };
}

export async function requestSucceeds(url: string, { caller }: CheckContext): Promise<Finding> {
  const { status, reason, reply } = await attempt(caller, { invoke: { http: url, method: "GET" } });
  return {
    status,
    detail: status === "pass" ? `GET ${url} answered ${reply?.fields().status}` : `GET ${url}: ${reason}`,
  };
}
