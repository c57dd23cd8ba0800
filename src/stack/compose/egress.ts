import type { ComposeModel } from "../../docker/compose-model.js";
import type { RunContext } from "../context.js";
import type { Change, Refusal, Stack } from "../provider.js";

export interface Confined {
  model: ComposeModel;
  changes: Change[];
  refusals: Refusal[];
}

export function withPlaceholders(context: RunContext): RunContext {
  return context; // SEAM
}

export async function confine(_context: RunContext, model: ComposeModel): Promise<Confined> {
  return { model, changes: [], refusals: [] }; // SEAM
}

export function launchGated(
  _context: RunContext,
  model: ComposeModel,
  launch: (model: ComposeModel) => Promise<Stack>,
): Promise<Stack> {
  return launch(model); // SEAM
}

export async function attachGated(_context: RunContext, stack: Stack): Promise<Stack> {
  return stack; // SEAM
}
