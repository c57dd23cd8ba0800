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

/** The test that a service fails by crashing. A result lists it only when it fails, or is retried. */
export function crashTestName(service: string): string {
  return `service ${service} does not crash`;
}

export function isCrashTest(name: string): boolean {
  return /^service \S+ does not crash$/.test(name);
}
