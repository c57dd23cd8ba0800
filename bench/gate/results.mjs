const PHASES = ["setup", "launch", "await_ready", "connection", "test", "teardown"];

/** A `regression` result of the `number`th commit, holding these actions. */
export function resultOf(number, actions) {
  const verdict = actions.some(({ status }) => status === "fail") ? "fail" : "pass";
  const time = new Date(Date.UTC(2025, 0, 1, 0, number)).toISOString();
  return {
    resultVersion: "testenv/v1/result",
    verdict,
    runClass: "regression",
    repo: "bench",
    commit: commitOf(number),
    slot: `slot${number}`,
    startedAt: time,
    endedAt: time,
    totalDurationMs: 0,
    phases: PHASES.map((phase) => {
      return { phase, status: phase === "test" ? verdict : "pass", durationMs: 0, assertions: [], isolationChecks: [] };
    }),
    actions,
    events: [],
  };
}

export const commitOf = (number) => number.toString(16).padStart(40, "0");

/** Mulberry32: numbers in [0, 1), the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
