import type { RunContext } from "../../../stack/context.js";
import type { Guard } from "../../guard.js";

export interface EngineGuardOptions {
  /** Tells this process's socket from those of the run's other processes. */
  socketName: string;
  syncPorts(): Promise<void>;
}

export function openEngineGuard(_context: RunContext, _options: EngineGuardOptions): Guard {
  return { wrap: async (it) => it, describe: async () => undefined, close: async () => {} };
}
