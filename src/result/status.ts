import type { Status } from "./schema.js";

/** Something was seen to be wrong, or could not be seen. */
export function isFailure(status: Status): status is "fail" | "error" {
  return status === "fail" || status === "error";
}

/** Something seen to be wrong outranks something unseen. */
export function worst(statuses: Status[]): Status {
  return (["fail", "error", "pass"] as const).find((status) => statuses.includes(status)) ?? "skip";
}
