import type { RunContext } from "../context.js";
import { Failure, messageOf } from "../errors.js";
import type { Stack } from "../providers/provider.js";
import type { PhaseName, PhaseResult } from "../result/schema.js";
import { isFailure, worst } from "../result/status.js";
import { PHASES } from "../result/vocabulary.js";
import { logTail } from "./logs.js";

/** Runs phases and keeps what came of each. */
export class PhaseResults {
  private readonly results = new Map<PhaseName, PhaseResult>();

  constructor(
    private readonly context: RunContext,
    private readonly stack: () => Stack | undefined,
  ) {}

  /** `body` adds checks to the result, and may set its status. True when nothing failed or errored. */
  async run(name: PhaseName, body: (result: PhaseResult) => Promise<void>): Promise<boolean> {
    const { journal } = this.context;
    const interrupt = name === "teardown" ? undefined : this.context.signal;
    const started = performance.now();
    const result: PhaseResult = { ...unrun(name), status: "pass", startedAt: new Date().toISOString() };
    this.results.set(name, result);
    journal.phase = name;
    journal.emit("phase.start", name);
    try {
      interrupt?.throwIfAborted();
      await body(result);
      interrupt?.throwIfAborted();
    } catch (error) {
      await this.blame(result, error);
    }
    settle(result);
    const { status } = result;
    const durationMs = Math.round(performance.now() - started);
    result.durationMs = durationMs;
    journal.emit("phase.end", `${name}: ${status}`, {
      severity: isFailure(status) ? "error" : "info",
      payload: { status, durationMs },
    });
    return !isFailure(status);
  }

  /** Writes an exception into a phase's result. A second one is added to the first. */
  async blame(result: PhaseResult, thrown: unknown): Promise<void> {
    const { signal, loaded } = this.context;
    const error = signal.aborted ? new Error(messageOf(signal.reason)) : thrown;
    const message = messageOf(error);
    const first = result.error === undefined;
    result.status = worst([result.status, error instanceof Failure ? "fail" : "error"]);
    if (result.error !== message) result.error = first ? message : `${result.error}\n${message}`;
    // What we could not tell, such as an engine that does not answer, has no line of the manifest to point to.
    if (!first || !(error instanceof Failure)) return;
    const { at = ["phases", result.phase], help, output, service } = error.blame;
    Object.assign(result, { help, output, source: loaded.locate(at) });
    if (service !== undefined) result.logTail = await logTail(this.context, this.stack(), service);
  }

  /** Changes a phase that has ended, for a check that can only be answered later. */
  amend(name: PhaseName, change: (result: PhaseResult) => void): boolean {
    const result = this.results.get(name);
    if (result === undefined) return true;
    change(result);
    settle(result);
    return !isFailure(result.status);
  }

  skip(name: PhaseName, reason: string): void {
    this.results.set(name, { ...unrun(name), reason });
  }

  /** All six, in order. `reason` is for those that neither ran nor were skipped. */
  list(reason: string): PhaseResult[] {
    return PHASES.map((name) => this.results.get(name) ?? { ...unrun(name), reason });
  }
}

function settle(result: PhaseResult): void {
  const checks = [...result.assertions, ...result.isolationChecks].map(({ status }) => status);
  result.status = worst([result.status, ...checks.filter(isFailure)]);
}

function unrun(phase: PhaseName): PhaseResult {
  return { phase, status: "skip", durationMs: 0, assertions: [], isolationChecks: [] };
}
