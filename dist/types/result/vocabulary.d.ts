export declare const RESULT_VERSION = "testenv/v1/result";
export declare const PHASES: readonly ["setup", "launch", "await_ready", "connection", "test", "teardown"];
export declare const RUN_CLASSES: readonly ["red", "green", "regression", "adhoc"];
export declare const TEST_CLASSES: readonly ["regression", "new-failure", "new-flake", "not-run", "removed", "quarantined", "flaky", "known-failure", "fixed", "new", "pass"];
/** The test that a service fails by crashing. A result lists it only when it fails, or is retried. */
export declare function crashTestName(service: string): string;
export declare function isCrashTest(name: string): boolean;
