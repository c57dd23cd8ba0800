import { join } from "node:path";
import { DECISION_EXIT, EXIT, exitCodeOf } from "../cli/exit.js";
import { summariseHistory } from "../gate/decision/history-summary.js";
import { RESULT_FILE } from "../gate/pipeline/result-files.js";
import { decisionReport } from "../report/decision.js";
import { phaseFindings, testFindings } from "../report/findings.js";
import { headline } from "../report/headline.js";
import { historyMarkdown } from "../report/history.js";
import { prose } from "../report/markdown/text.js";
import { type MarkdownOptions, markdownReport } from "../report/markdown.js";
import { terminalReport } from "../report/terminal.js";
import { type Annotation, annotate, findingAnnotations, warningAnnotations } from "./annotations.js";
import { explain, GitHubApi } from "./api.js";
import { storeRun } from "./artifacts/store.js";
import { keepComment, MAX_COMMENT_BYTES } from "./comment.js";
import { asPlainText } from "./log.js";
import { setOutputs, writeSummary } from "./outputs.js";
import { withheldSecrets } from "./secrets.js";
import type { Step, Tested } from "./step.js";

const COMMENT_REQUESTS = 30;

/** Tells GitHub what was found, and resolves to the exit code. Nothing that GitHub refuses changes that code. */
export async function publish(step: Step, tested: Tested, notes: Annotation[]): Promise<number> {
  const { result, decision, folder } = tested;
  await asPlainText((print) => print(terminalReport(result, { color: true, folder })));
  const stored = await storeRun(step, tested);
  const withheld = withheldSecrets(step.trigger, result);
  const render = (maxBytes?: number): string =>
    withheld
      ? `## 🔒 testenv could not run\n\n${prose(withheld)}\n`
      : markdownReport(result, { ...markdownOptions(step, stored.artifactId), decision, maxBytes });

  setOutputs({
    verdict: result.verdict,
    decision: decision?.decision,
    "result-path": join(folder, RESULT_FILE),
    regressions: decision?.tests.filter(({ blocking }) => blocking).length,
    "artifact-id": stored.artifactId,
  });
  writeSummary(render() + historySection(step, tested));
  const exitCode = decision && !result.interrupted ? DECISION_EXIT[decision.decision] : exitCodeOf(result);
  const refusals = await comment(step, tested, render);
  const warnings = warningAnnotations([...stored.warnings, ...refusals, ...(decision?.warnings ?? [])]);
  annotate(
    withheld
      ? [{ level: "error", title: "testenv", message: withheld }]
      : [...warnings, ...outcomeAnnotations(step, tested, exitCode), ...notes],
  );
  if (decision && !withheld) await asPlainText((print) => print(decisionReport(result, decision, { color: true })));
  return exitCode;
}

/** Only a whole run of a branch carries a history, and only the default branch's is of interest to all. */
function historySection({ trigger }: Step, { result }: Tested): string {
  if (!result.history || trigger.branch !== trigger.baseBranch) return "";
  return historyMarkdown(summariseHistory(new Map(Object.entries(result.history)), result));
}

function outcomeAnnotations({ inputs }: Step, { result, decision }: Tested, exitCode: number): Annotation[] {
  // The job that judges the shards annotates the lines, and once is enough.
  const findings = decision && inputs.shard ? [] : [...testFindings(result, decision), ...phaseFindings(result)];
  const [broken, rest] = [findings.filter(isBroken), findings.filter((finding) => !isBroken(finding))];
  const annotations = findingAnnotations([...broken, ...rest]);
  // A red run passes by failing.
  if (exitCode === EXIT.pass)
    return annotations.map((one) => (one.level === "error" ? { ...one, level: "notice" } : one));
  if (decision?.decision !== "error" && annotations.some(({ level }) => level === "error")) return annotations;
  const message = [headline(result, decision), ...(decision?.problems ?? [])].join("\n");
  return [{ level: "error", title: "testenv", message }, ...annotations];
}

/** What caused the trouble comes before the tests that it kept from running. */
function isBroken({ kind }: { kind: string }): boolean {
  return kind !== "not-run";
}

function markdownOptions({ trigger, inputs }: Step, artifactId: number | undefined): MarkdownOptions {
  const run = `${trigger.serverUrl}/${trigger.owner}/${trigger.repo}/actions/runs/${trigger.runId}`;
  const report =
    artifactId === undefined ? [] : [{ label: "Report and evidence", url: `${run}/artifacts/${artifactId}` }];
  return {
    variant: inputs.variant,
    links: [...report, { label: "Workflow run", url: run }],
    fetchCommit: trigger.pull !== undefined || trigger.event === "merge_group",
  };
}

/** Resolves to the warning, when the comment could not be written. */
async function comment(step: Step, { result }: Tested, render: (maxBytes: number) => string): Promise<string[]> {
  const { inputs, trigger, access } = step;
  if (!inputs.comment || !trigger.pull || inputs.shard || result.interrupted) return [];
  try {
    const subject = { pull: trigger.pull.number, runId: trigger.runId, result, variant: inputs.variant };
    await keepComment(new GitHubApi(access, COMMENT_REQUESTS), subject, render(MAX_COMMENT_BYTES));
    return [];
  } catch (error) {
    const why = trigger.outsider
      ? `a pull request from ${trigger.outsider} has a read-only token. The job summary has the same report`
      : explain(error, "pull-requests: write");
    return [`the comment was not written: ${why}`];
  }
}
