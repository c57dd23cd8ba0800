import { runResultSchema } from "../../src/result/schema.js";

let clock = 0;

/** The least that a reader accepts, as someone would write it by hand. Each is later than the one before. */
export function written(commit, actions, more = {}) {
  const list = Object.entries(actions).map(([name, action]) => ({
    name,
    durationMs: 10,
    ...(typeof action === "string" ? { status: action } : action),
  }));
  const verdict = ["error", "fail", "pass"].find((status) => list.some((each) => each.status === status)) ?? "skip";
  const time = new Date(Date.UTC(2025, 0, 1, 0, ++clock)).toISOString();
  return {
    resultVersion: "testenv/v1/result",
    verdict,
    runClass: "regression",
    repo: "shop",
    commit,
    startedAt: time,
    endedAt: time,
    totalDurationMs: 10,
    phases: [phase("test", verdict)],
    actions: list,
    events: [],
    ...more,
  };
}

/** The same, as it is once read. */
export const result = (...args) => runResultSchema.parse(written(...args));

export const phase = (name, status, more) => ({ phase: name, status, durationMs: 1, ...more });

export const failing = (signature, more) => ({ status: "fail", definition: "d1", signature, ...more });

export const tried = (...statuses) => ({
  status: statuses.at(-1),
  attempts: statuses.map((status) => ({ status, durationMs: 1 })),
});

/** An action with JUnit cases. */
export const suite = (cases, more) => {
  const { verdict, actions } = written("", cases);
  return { status: verdict, tests: actions, ...more };
};

export const classes = (decision) => Object.fromEntries(decision.tests.map((test) => [test.name, test.class]));
