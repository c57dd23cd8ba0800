import type { RunInfo } from "../../context.js";
import { Failure, messageOf } from "../../errors.js";
import type { Stack } from "../../providers/provider.js";
import type { Journal } from "../../result/journal.js";
import { tellsOfOutage } from "../../result/outage.js";
import type { IsolationCheckResult, PhaseName, PhaseResult } from "../../result/schema.js";
import { isFailure, worst } from "../../result/status.js";
import { PHASES } from "../../result/vocabulary.js";
import { logTail } from "../logs.js";

/** What came of each phase. */
export class PhaseResults {
  private readonly results = new Map<PhaseName, PhaseResult>();
  private startedMs = 0;

  constructor(
    private readonly journal: Journal,
    private readonly stack: () => Stack | undefined,
  ) {}

  /** Whether any phase has failed or ended in an error. */
  get failed(): boolean {
    return [...this.results.values()].some(({ status }) => isFailure(status));
  }

  begin(phase: PhaseName): PhaseResult {
    const result: PhaseResult = { ...notRun(phase), status: "pass", startedAt: new Date().toISOString() };
    this.startedMs = performance.now();
    this.results.set(phase, result);
    this.journal.phase = phase;
    this.journal.emit("phase.start", phase);
    return result;
  }

  end(result: PhaseResult): void {
    countChecks(result);
    result.durationMs = Math.round(performance.now() - this.startedMs);
    const { phase, status, durationMs } = result;
    const severity = isFailure(status) ? "error" : "info";
    this.journal.emit("phase.end", `${phase}: ${status}`, { severity, payload: { status, durationMs } });
  }

  /** Writes an exception into a phase's result. A second one is added to the first. */
  async blame(result: PhaseResult, thrown: unknown, context: RunInfo): Promise<void> {
    const { signal, loaded } = context;
    const error = signal.aborted ? new Error(messageOf(signal.reason)) : thrown;
    const message = messageOf(error);
    const first = result.error === undefined;
    result.status = worst([result.status, error instanceof Failure && !isOutage(result, error) ? "fail" : "error"]);
    if (result.error !== message) result.error = first ? message : `${result.error}\n${message}`;
    // An `error`, such as an engine that does not answer, has no line of the manifest to point to.
    if (!first || !(error instanceof Failure)) return;
    const { help, output, service } = error.blame;
    // A service that fails by itself is no fault of the phase's line.
    const at = error.blame.at ?? (service === undefined ? ["phases", result.phase] : undefined);
    Object.assign(result, { help, output, source: at && loaded.locate(at) });
    if (service !== undefined) result.logTail = await logTail(context, this.stack(), service);
  }

  /** For checks that can only be answered after their phase has ended. */
  addChecks(phase: PhaseName, checks: IsolationCheckResult[]): void {
    const result = this.results.get(phase);
    result?.isolationChecks.push(...checks);
    if (result) countChecks(result);
  }

  /** For each phase, takes another stack's result where that is worse. */
  absorb(other: PhaseResults, where: string): void {
    for (const [phase, theirs] of other.results) {
      const { status = "skip", error } = this.results.get(phase) ?? {};
      const isWorse = worst([status, theirs.status]) !== status || (theirs.error !== undefined && error === undefined);
      if (!isWorse) continue;
      const errors = [theirs.error && `${where}: ${theirs.error}`, error].filter(Boolean);
      this.results.set(phase, {
        ...theirs,
        status: worst([status, theirs.status]),
        error: errors.join("\n") || undefined,
      });
    }
  }

  skip(phase: PhaseName, reason: string): void {
    this.results.set(phase, { ...notRun(phase), reason });
  }

  /** All six, in order. `reason` is for those that neither ran nor were skipped. */
  list(reason: string): PhaseResult[] {
    return PHASES.map((phase) => this.results.get(phase) ?? { ...notRun(phase), reason });
  }
}

/** The steps and the provisioner before a stack is up are the ones that install, pull and build. */
function isOutage({ phase }: PhaseResult, { blame: { service, output = "" } }: Failure): boolean {
  return (phase === "setup" || phase === "launch") && service === undefined && tellsOfOutage(output);
}

function countChecks(result: PhaseResult): void {
  const checks = [...result.assertions, ...result.isolationChecks].map(({ status }) => status);
  result.status = worst([result.status, ...checks.filter(isFailure)]);
}

function notRun(phase: PhaseName): PhaseResult {
  return { phase, status: "skip", durationMs: 0, assertions: [], isolationChecks: [] };
}
