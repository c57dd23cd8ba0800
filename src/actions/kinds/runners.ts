import type { ActiveCall } from "../call.js";
import type { Reply } from "../reply.js";
import type { DeclaredKind } from "./declarations.js";

/** A kind's run.ts. */
interface Runner {
  run(invoke: object, active: ActiveCall): Promise<Reply>;
}

/** Apart from the declarations, since a runner needs the manifest's types and those come from the declarations. */
const RUNNERS: Record<DeclaredKind["key"], () => Promise<Runner>> = {
  run: () => import("./command/run.js"),
  http: () => import("./http/run.js"),
  ws: () => import("./ws/run.js"),
  tool: () => import("./mcp/run.js"),
};

const loaded: Partial<Record<DeclaredKind["key"], Promise<Runner>>> = {};

export function runnerOf(key: DeclaredKind["key"]): Promise<Runner> {
  loaded[key] ??= RUNNERS[key]();
  return loaded[key];
}
