import type { RunContext } from "../../../stack/context.js";
import type { Guard } from "../../guard.js";

export interface NetworkGuard extends Guard {
  /** Takes up the listeners that have appeared on either side since the last look. */
  sync(): Promise<void>;
  /** Starts, beside the launch, what the first command would wait for. */
  warmUp(): void;
  /** This process is about to exit, and programs that it started stay. */
  keep(): Promise<void>;
}

export function openNetworkGuard(_context: RunContext): NetworkGuard {
  const nothing = async (): Promise<undefined> => undefined;
  return { wrap: async (it) => it, describe: nothing, close: nothing, sync: nothing, warmUp() {}, keep: nothing };
}
