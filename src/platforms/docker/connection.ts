import type { Ledger, OwnedResources } from "../../ownership/record.js";
import type { Connections } from "../connections.js";
import type { Engine } from "./engine/engine.js";
import { EngineUnreachableError } from "./engine/errors.js";

export const DOCKER = "docker";

/** The process's one client. Rejects with `EngineUnreachableError` when no engine answers. */
export function engineOf({ connections }: { connections: Connections }): Promise<Engine> {
  return connections.get(connect);
}

/** The same; undefined when no engine answers and the run needs none. */
export async function optionalEngine(context: {
  connections: Connections;
  ledger: Ledger;
}): Promise<Engine | undefined> {
  try {
    return await engineOf(context);
  } catch (error) {
    if (error instanceof EngineUnreachableError && !usesEngine(context.ledger.record)) return undefined;
    throw error;
  }
}

/** Whether the run may have made something on the engine. */
export function usesEngine({ platforms }: OwnedResources): boolean {
  return platforms.includes(DOCKER);
}

/** Until the record says that the run uses the engine, release removes nothing there. */
export function recordEngineUse(ledger: Ledger, uses = true): void {
  ledger.update((record) => {
    record.platforms = [...record.platforms.filter((name) => name !== DOCKER), ...(uses ? [DOCKER] : [])];
  });
}

async function connect(env: NodeJS.ProcessEnv, cutOff?: AbortSignal): Promise<Engine> {
  return (await import("./engine/engine.js")).connectEngine(env, { cutOff });
}
