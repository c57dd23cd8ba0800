import type { RunResult } from "../result/schema.js";

/** A phase before the tests did not pass. The stack has been torn down. */
export class DeployError extends Error {
  override readonly name = "DeployError";

  constructor(
    message: string,
    readonly result: RunResult,
  ) {
    super(message);
  }
}

/** We looked, and the service is absent, has another status, or belongs to another run. */
export class LiveAssertionError extends Error {
  override readonly name = "LiveAssertionError";
}

/** We could not look. That is neither a pass nor an absence. */
export class UnobservedAssertionError extends Error {
  override readonly name = "UnobservedAssertionError";
}

/** Something remains, could not be looked at, or failed a teardown step or check. */
export class TeardownIncompleteError extends Error {
  override readonly name = "TeardownIncompleteError";

  constructor(
    message: string,
    /** Absent when a repeated `destroy()` only removed, and ran no checks. */
    readonly result?: RunResult,
  ) {
    super(message);
  }
}
