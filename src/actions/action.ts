import type { Action } from "../manifest/schema/actions.js";
import type { ForegroundCommand } from "./call.js";
import type { Caller } from "./caller.js";
import { FileCollector } from "./evidence/collector.js";
import { keepArtifacts, keepEvidence } from "./evidence/keep.js";
import type { EvidenceStore } from "./evidence/store.js";
import { signatureOf } from "./fingerprint.js";
import { withFailuresNoted } from "./junit/script.js";
import { withErrorsPrinted } from "./junit/vitest.js";
import { excerptOf, type Verdict } from "./outcome.js";
import { type ActionRun, perform } from "./sequence.js";
import { StepValues } from "./values.js";

/** Runs one action and keeps its evidence and files. `shared` is what `test.before` left. */
export async function runAction(
  caller: Caller,
  action: Action,
  shared: StepValues,
  store: EvidenceStore,
  command?: ForegroundCommand,
): Promise<Verdict> {
  const { context } = caller;
  const values = new StepValues(context.scope, shared);
  const collector = action.junit || action.artifacts ? new FileCollector(context, action) : undefined;
  try {
    const performed = await perform(caller, withFailuresNoted(withErrorsPrinted(action)), {
      values,
      collector,
      command,
      action: action.name,
    });
    const { status, reason } = performed.outcome;
    if (status === "skip") return { status, skipped: "no-live-stack", reason };
    const verdict = verdictOf(caller, performed);
    verdict.evidenceRef = keepEvidence(store, action, performed, values.scope);
    const detailed = async (plain: Verdict): Promise<Verdict> => {
      if (plain.status === "pass") return plain;
      const { withFailureDetail } = await import("./failure.js");
      return withFailureDetail(plain, { context, action, performed, folders: [...(collector?.folders ?? [])] });
    };
    if (!collector) return await detailed(verdict);
    const artifacts = action.artifacts && (await keepArtifacts(store, action, await collector.artifacts(values.scope)));
    const kept = artifacts ? { ...verdict, artifacts } : verdict;
    if (!action.junit) return await detailed(kept);
    const { withCases } = await import("./junit/verdict.js");
    const reports = await collector.reports(values.scope);
    return await detailed(
      await withCases(kept, { context, action, performed, reports, folders: [...collector.folders] }),
    );
  } finally {
    await collector?.discard();
  }
}

function verdictOf({ context }: Caller, { outcome, step, secret }: ActionRun): Verdict {
  const { status, reason, expected, actual, reply, service } = outcome;
  if (status === "pass") return { status, service };
  const text = reply && !secret && !reply.quotesBody ? excerptOf(reply) : "";
  return {
    status,
    service,
    reason: step === undefined ? reason : `step "${step}": ${reason}`,
    expected,
    actual: text && text !== actual ? `${actual}\n${text}` : actual,
    signature: signatureOf(context, step, outcome),
  };
}
