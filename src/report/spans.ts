import type { RunEvent, RunResult } from "../result/schema.js";

/** A stretch of a run's time. */
export interface Span {
  kind: "phase" | "step" | "service" | "action" | "base";
  label: string;
  /** From the start of the run. */
  startMs: number;
  endMs: number;
  /** A status, or `open` when the end never came. */
  outcome: string;
}

/** One pass through the phases: an attempt, a shard, or the base run. */
export interface Pass {
  title?: string;
  spans: Span[];
}

const KINDS: Record<string, Span["kind"]> = {
  phase: "phase",
  step: "step",
  service: "service",
  action: "action",
  base: "base",
};

/** Where the time went, from the events. A result without them still has its phases' durations. */
export function passesOf(result: RunResult): Pass[] {
  const origin = Date.parse(result.startedAt);
  const passes = splitPasses(result.events)
    .map(({ title, events }) => ({ title, spans: spansOf(events, origin) }))
    .filter(({ spans }) => spans.length > 0);
  if (passes.length > 0) return passes;
  let clock = 0;
  const spans = result.phases.map(({ phase, status, durationMs }): Span => {
    clock += durationMs;
    return { kind: "phase", label: phase, startMs: clock - durationMs, endMs: clock, outcome: status };
  });
  return [{ spans: spans.filter(({ outcome }) => outcome !== "skip") }];
}

function splitPasses(events: RunEvent[]): { title?: string; events: RunEvent[] }[] {
  const passes: { title?: string; events: RunEvent[] }[] = [];
  let announced = false;
  for (const event of events) {
    const announces = event.type === "attempt.start" || event.type === "base.start";
    if (passes.length === 0 || announces || (event.type === "run.start" && !announced)) {
      passes.push({ title: event.message, events: [] });
    }
    announced = event.type === "attempt.start" || (announced && event.type !== "run.start");
    passes.at(-1)?.events.push(event);
  }
  return passes;
}

function spansOf(events: RunEvent[], origin: number): Span[] {
  const spans: Span[] = [];
  const open = new Map<string, Span>();
  for (const event of events) {
    const [prefix = "", edge] = event.type?.split(".") ?? [];
    const kind = Object.hasOwn(KINDS, prefix) ? KINDS[prefix] : undefined;
    const at = Date.parse(event.ts) - origin;
    if (!kind || Number.isNaN(at)) continue;
    const payload: Record<string, unknown> = Object(event.payload);
    const names = { phase: event.phase, service: payload.service, action: event.action, step: "", base: "base run" };
    const key = `${kind} ${names[kind]}`;
    const span = open.get(key);
    if (edge === "start") {
      if (span && kind === "service") continue; // Another replica.
      const started = { kind, label: String(names[kind] || event.message), startMs: at, endMs: at, outcome: "open" };
      spans.push(started);
      open.set(key, started);
    } else if (span) {
      const endMs = typeof payload.durationMs === "number" ? span.startMs + payload.durationMs : at;
      Object.assign(span, { endMs, outcome: String(payload.status ?? (payload.exitCode ? "fail" : "pass")) });
      if (kind !== "service") open.delete(key);
    }
    // What never ended, such as a service that did not get ready, was waited for until its phase gave up.
    if (kind === "phase" && edge === "end" && event.phase !== "teardown" && payload.status !== "skip") {
      const waited = event.phase === "launch" || event.phase === "await_ready";
      for (const each of open.values())
        if (each.outcome === "open" && (waited || each.kind !== "service")) each.endMs = at;
    }
  }
  return spans.filter(({ outcome }) => outcome !== "skip");
}
