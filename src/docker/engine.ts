export class EngineUnreachableError extends Error {}

export interface Engine {
  close(): Promise<void>;
}

/** Connects to the engine that the `docker` CLI would use with this environment. */
export async function connectEngine(_env: NodeJS.ProcessEnv): Promise<Engine> {
  throw new EngineUnreachableError("SEAM");
}
