import type { ActionResult, PhaseResult, RunResult, Status } from "../../result/schema.js";
import { isFailure, worst } from "../../result/status.js";

const SEVERITY: readonly Status[] = ["skip", "pass", "fail", "error"];

/** Of each phase, the run that fared worst in it, with the worse findings of the others. The first wins a tie. */
export function mergePhases(runs: PhaseResult[][]): PhaseResult[] {
  const merged = new Map<string, PhaseResult>();
  for (const phase of runs.flat()) {
    const earlier = merged.get(phase.phase);
    merged.set(phase.phase, earlier ? mergePhase(earlier, phase) : phase);
  }
  return [...merged.values()];
}

/** Brings the test phase's status and the verdict in line with the result's actions. */
export function settle(result: RunResult): RunResult {
  const { actions } = result;
  const phases = result.phases.map((phase) => (phase.phase === "test" ? settleTestPhase(phase, actions) : phase));
  // As in a single run, the first phase to go wrong is the cause.
  const verdict = phases.find(({ status }) => isFailure(status))?.status ?? worst(actions.map(({ status }) => status));
  return { ...result, phases, verdict: result.interrupted ? "error" : verdict };
}

function mergePhase(one: PhaseResult, other: PhaseResult): PhaseResult {
  const otherLeads = Boolean(one.error) === Boolean(other.error) ? isWorse(other, one) : Boolean(other.error);
  const [lead, rest] = otherLeads ? [other, one] : [one, other];
  return {
    ...lead,
    assertions: mergeFindings(lead.assertions, rest.assertions, ({ type, source }) => `${type}:${source?.line}`),
    isolationChecks: mergeFindings(lead.isolationChecks, rest.isolationChecks, ({ check }) => check),
  };
}

function mergeFindings<Found extends { status: Status }>(
  lead: Found[],
  rest: Found[],
  keyOf: (finding: Found) => string,
): Found[] {
  const merged = [...lead];
  for (const finding of rest) {
    const index = merged.findIndex((each) => keyOf(each) === keyOf(finding));
    const same = merged[index];
    if (!same) merged.push(finding);
    else if (isWorse(finding, same)) merged[index] = finding;
  }
  return merged;
}

function settleTestPhase(phase: PhaseResult, actions: ActionResult[]): PhaseResult {
  if (phase.error && isFailure(phase.status)) return phase;
  const own = phase.status === "pass" ? [phase] : [];
  return { ...phase, status: worst([...own, ...phase.assertions, ...actions].map(({ status }) => status)) };
}

function isWorse(one: { status: Status }, other: { status: Status }): boolean {
  return SEVERITY.indexOf(one.status) > SEVERITY.indexOf(other.status);
}
