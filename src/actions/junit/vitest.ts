import type { Action } from "../../manifest/schema/actions.js";
import { isCommand } from "../kinds/command/declaration.js";

const JUNIT_REPORTER = /--reporter[= ]junit\b/;

/**
 * With `junit` as its only reporter, Vitest exits with 1 for an unhandled error and reports it nowhere, so a known
 * failure would hide it. A second reporter prints it.
 */
export function withErrorsPrinted(action: Action): Action {
  const { invoke, junit, expect } = action;
  if (!junit || expect || !isCommand(invoke) || invoke.run.split("--reporter").length !== 2) return action;
  if (!/\bvitest\b|--outputFile/.test(invoke.run)) return action;
  return { ...action, invoke: { ...invoke, run: invoke.run.replace(JUNIT_REPORTER, "$& --reporter=dot") } };
}
