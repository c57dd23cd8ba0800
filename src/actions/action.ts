import type { Action } from "../manifest/schema/actions.js";
import type { ActionResult } from "../result/schema.js";
import type { Caller } from "./caller.js";
import { keepArtifacts, keepEvidence } from "./evidence.js";
import { signatureOf } from "./fingerprint.js";
import { Harvest } from "./harvest.js";
import { withErrorsPrinted } from "./junit/vitest.js";
import type { Keeper } from "./keeper.js";
import { Memory } from "./memory.js";
import { excerptOf } from "./outcome.js";
import { type Performance, perform } from "./sequence.js";

/** The part of an action's result that depends on how it went. */
export type Verdict = Omit<ActionResult, "name" | "durationMs">;

/** Runs one action and keeps its evidence and files. `shared` is what `test.before` left. */
export async function runAction(caller: Caller, action: Action, shared: Memory, keeper: Keeper): Promise<Verdict> {
  const { context } = caller;
  const memory = new Memory(context.scope, shared);
  const harvest = action.junit || action.artifacts ? new Harvest(context, action) : undefined;
  try {
    const performed = await perform(caller, withErrorsPrinted(action), { memory, harvest, action: action.name });
    const { status, reason } = performed.outcome;
    if (status === "skip") return { status, skipped: "no-live-stack", reason };
    const verdict = verdictOf(caller, performed);
    verdict.evidenceRef = keepEvidence(keeper, action, performed, memory.scope);
    const detailed = async (plain: Verdict): Promise<Verdict> => {
      if (plain.status === "pass") return plain;
      const { withFailureDetail } = await import("./failure.js");
      return withFailureDetail(plain, { context, action, performed, folders: [...(harvest?.folders ?? [])] });
    };
    if (!harvest) return await detailed(verdict);
    const artifacts = action.artifacts && (await keepArtifacts(keeper, action, await harvest.artifacts(memory.scope)));
    const kept = artifacts ? { ...verdict, artifacts } : verdict;
    if (!action.junit) return await detailed(kept);
    const { withCases } = await import("./junit/verdict.js");
    const reports = await harvest.reports(memory.scope);
    return await detailed(
      await withCases(kept, { context, action, performed, reports, folders: [...harvest.folders] }),
    );
  } finally {
    await harvest?.discard();
  }
}

function verdictOf({ context }: Caller, { outcome, step, secret }: Performance): Verdict {
  const { status, reason, expected, actual, reply, service } = outcome;
  if (status === "pass") return { status, service };
  // A tool's error is in `actual` already.
  const told = reply?.ending.kind === "tool" && reply.ending.isError;
  const text = reply && !secret && !told ? excerptOf(reply) : "";
  return {
    status,
    service,
    reason: step === undefined ? reason : `step "${step}": ${reason}`,
    expected,
    actual: text && text !== actual ? `${actual}\n${text}` : actual,
    signature: signatureOf(context, step, outcome),
  };
}
