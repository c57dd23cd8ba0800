import type { Engine } from "./engine/engine.js";

export interface LazyEngine {
  /** Rejects with `EngineUnreachableError` when no engine answers. */
  get(): Promise<Engine>;
  close(): Promise<void>;
}

/** One client, loaded and connected when it is first asked for. */
export function lazyEngine(env: NodeJS.ProcessEnv): LazyEngine {
  let engine: Promise<Engine> | undefined;
  return {
    get(): Promise<Engine> {
      engine ??= import("./engine/engine.js").then(({ connectEngine }) => connectEngine(env));
      return engine;
    },
    async close(): Promise<void> {
      await (await engine?.catch(() => undefined))?.close();
    },
  };
}
