// Apart from the schemas, which take time to build and which a run that only writes a result does not need.

export const RESULT_VERSION = "testenv/v1/result";
export const PHASES = ["setup", "launch", "await_ready", "connection", "test", "teardown"] as const;
export const RUN_CLASSES = ["red", "green", "regression", "adhoc"] as const;
export const TEST_CLASSES = [
  "regression",
  "new-failure",
  "new-flake",
  "not-run",
  "removed",
  "quarantined",
  "flaky",
  "known-failure",
  "fixed",
  "new",
  "pass",
] as const;
