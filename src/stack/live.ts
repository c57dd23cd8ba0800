import type { RunContext } from "./context.js";

/** The stack beside ours. With no live stack here, or no engine, `projects` is empty. */
export interface LiveStack {
  projects: string[];
  /** Every host port that it publishes. */
  ports: ReadonlySet<number>;
  /** Where this process dials a service's published port (its first, unless one is named). */
  address(service: string, containerPort?: number): { host: string; port: number } | undefined;
}

export async function findLive(_context: RunContext): Promise<LiveStack> {
  return { projects: [], ports: new Set(), address: () => undefined }; // SEAM
}
