import { statSync } from "node:fs";
import type { RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import type { Action } from "../../manifest/schema/actions.js";
import type { TestResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { foldTraces } from "../../result/traces.js";
import type { Reports } from "../evidence/collector.js";
import { definitionOf, fingerprint } from "../fingerprint.js";
import type { Verdict } from "../outcome.js";
import { normalizeOutput } from "../output/normalize.js";
import type { ActionRun } from "../sequence.js";
import { testsOf } from "./cases.js";
import { Sources } from "./place.js";
import { type Case, readCases } from "./report.js";

const LARGEST_REPORT_MIB = 256;
/** How much of each end of a failure's text is held. */
const TEXT_END = 2000;
/** More than a reader needs: the gate compares them. */
const MOST_OWN_FRAMES = 20;
const MOST_NAMED = 3;

export interface Reported {
  context: RunContext;
  action: Action;
  performed: ActionRun;
  reports: Reports[];
  /** Where the commands ran, on the host. */
  folders: string[];
}

/** Adds the cases of an action's JUnit reports to its verdict. */
export async function withCases(verdict: Verdict, reported: Reported): Promise<Verdict> {
  const { context, action, performed, folders } = reported;
  let cases: Case[];
  try {
    cases = await readAll(reported);
  } catch (error) {
    const reason = verdict.reason ? `${messageOf(error)}; ${verdict.reason}` : messageOf(error);
    return { ...verdict, status: "error", reason, signature: fingerprint(["junit", verdict.signature]) };
  }
  const sources = new Sources(context.place, folders);
  const exitedWell = performed.outcome.reply?.exit?.exitCode === 0;
  const tests = testsOf(cases, {
    sources,
    steady: normalizeOutput(context),
    definition: definitionOf(action),
    exitedWell,
  });
  const failed = tests.filter(({ status }) => isFailure(status));
  if (failed.length === 0) return { ...verdict, tests };
  const names = failed.slice(0, MOST_NAMED).map(({ name }) => name);
  const reason = `${failed.length} of ${tests.length} cases failed: ${names.join(", ")}${failed.length > MOST_NAMED ? ", ..." : ""}`;
  const signature = fingerprint(failed.map((test) => `${test.name} ${test.signature}`).sort());
  return { ...verdict, status: "fail", reason, signature, tests: [...tests, ...unexplained(verdict, performed)] };
}

/** The gate judges by the cases. So a failed case must not hide a timeout, a crash or an unmet `expect`. */
function unexplained({ status, reason }: Verdict, { outcome, step }: ActionRun): TestResult[] {
  const killed = [134, 137, 139, 143].includes(outcome.reply?.exit?.exitCode ?? 0);
  const others = outcome.unmet.filter((key) => key !== "exitCode" || killed);
  if (others.length === 0) return [];
  return [{ name: "(command)", status, durationMs: 0, reason, signature: fingerprint([step, others]) }];
}

async function readAll({ context, action, reports }: Reported): Promise<Case[]> {
  const trim = (text: string): string => {
    const whole = context.redactor.text(text);
    const safe = whole.length > 2 * TEXT_END ? foldTraces(whole, MOST_OWN_FRAMES) : whole;
    return safe.length > 2 * TEXT_END ? `${safe.slice(0, TEXT_END)}\n...\n${safe.slice(-TEXT_END)}` : safe;
  };
  const byPath = new Map<string, Case[]>();
  for (const { glob, fresh, stale } of reports) {
    const old = stale.map(({ name }) => name).join(", ");
    if (fresh.length === 0 && old) throw new Error(`the JUnit report ${old} is stale: the command did not write it`);
    if (fresh.length === 0) throw new Error(`the command wrote no JUnit report that matches ${glob}`);
    if (old) context.journal.warn(`stale JUnit reports were left out: ${old}`, action.name);
    for (const { path, name } of fresh) byPath.set(path, await readOne(path, name, trim));
    // A shard may have been dealt nothing. That all were is for the merged result to say.
    if (!action.split && fresh.every(({ path }) => byPath.get(path)?.length === 0)) {
      throw new Error(`the JUnit report ${glob} is empty: it holds no test case`);
    }
  }
  return [...byPath.values()].flat();
}

async function readOne(path: string, name: string, trim: (text: string) => string): Promise<Case[]> {
  const { size } = statSync(path);
  if (size === 0) throw new Error(`the JUnit report ${name} is empty`);
  if (size > LARGEST_REPORT_MIB * 1024 * 1024) {
    throw new Error(`the JUnit report ${name} is larger than ${LARGEST_REPORT_MIB} MiB`);
  }
  return readCases(path, trim).catch((cause: unknown) => {
    throw new Error(`the JUnit report ${name} is not well-formed XML: ${messageOf(cause)}`, { cause });
  });
}
