import type { Guard } from "../../../platforms/guard.js";
import type { RunContext } from "../../context.js";

export function openComposeGuard(_context: RunContext, _options: { socketName: string }): Guard {
  return { wrap: async (it) => it, describe: async () => undefined, close: async () => {} };
}
