export declare const RESULT_VERSION = "testenv/v1/result";
export declare const PHASES: readonly ["setup", "launch", "await_ready", "connection", "test", "teardown"];
export declare const RUN_CLASSES: readonly ["red", "green", "regression", "adhoc"];
export declare const TEST_CLASSES: readonly ["regression", "new-failure", "not-run", "removed", "flaky", "known-failure", "fixed", "new", "pass"];
