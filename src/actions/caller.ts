import type { RunContext } from "../stack/context.js";
import type { LiveStack } from "../stack/live.js";
import type { Stack } from "../stack/provider.js";

/** What calls can reach. */
export interface Reach {
  /** Absent before launch, and when no selected action needs it. */
  stack(): Stack | undefined;
  /** Looked up once, when first asked for. */
  live(): Promise<LiveStack>;
}

/** Makes the manifest's calls for one run. It holds the HTTP connections and the MCP sessions. */
export interface Caller {
  readonly context: RunContext;
  readonly reach: Reach;
  close(): Promise<void>;
}

/** Cheap: HTTP and MCP load when the first call needs them. */
export function openCaller(context: RunContext, reach: Reach): Caller {
  return { context, reach, close: async () => {} }; // SEAM
}
