import type { PhaseResult, RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { outcomeOf, testsOf } from "./tests.js";

/** Something wrong with a run apart from its tests. No baseline excuses one. */
export interface RunProblem {
  status: "fail" | "error";
  message: string;
}

/** `known` are problems that the result cannot show, such as a missing shard. */
export function problemsOf(result: RunResult, known: RunProblem[] = []): RunProblem[] {
  const problems = [...known, ...result.phases.flatMap((phase) => phaseProblems(phase, result))];
  if (result.interrupted) problems.unshift({ status: "error", message: "the run was interrupted" });
  if (problems.length === 0 && isFailure(result.verdict) && !anyTestFailed(result)) {
    problems.push(problem(result.verdict, `the run's verdict is ${result.verdict}, though no phase or test says why`));
  }
  return problems;
}

/** False when something ended the run before its actions could start. */
export function reachedTests({ phases, interrupted }: RunResult): boolean {
  const beforeTests = phases.filter(({ phase }) => phase !== "test" && phase !== "teardown");
  return !interrupted && !beforeTests.some(({ status }) => isFailure(status));
}

function phaseProblems(phase: PhaseResult, result: RunResult): RunProblem[] {
  const findings = [
    ...phase.assertions.map(({ type, ...finding }) => ({ ...finding, what: `assertion ${type}` })),
    ...phase.isolationChecks.map(({ check, ...finding }) => ({ ...finding, what: `isolation check ${check}` })),
  ];
  const problems = findings
    .filter(({ status }) => isFailure(status))
    .map(({ status, what, detail }) =>
      problem(status, `${phase.phase}: ${what} ${status === "fail" ? "failed" : "could not look"}`, detail),
    );
  const explained = problems.length > 0 || (phase.phase === "test" && anyTestFailed(result));
  if (isFailure(phase.status) && (phase.error || !explained)) {
    const ending = phase.status === "fail" ? "failed" : "ended in an error";
    problems.unshift(problem(phase.status, `${phase.phase} ${ending}`, phase.error));
  }
  return problems;
}

function anyTestFailed(result: RunResult): boolean {
  return (
    result.actions.some((action) => ["failed", "flaky"].includes(outcomeOf(action))) ||
    [...testsOf(result).values()].some(({ outcome }) => outcome === "failed")
  );
}

function problem(status: string, what: string, detail?: string): RunProblem {
  return { status: status === "fail" ? "fail" : "error", message: detail ? `${what}: ${detail}` : what };
}
