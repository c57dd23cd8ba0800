/** No engine answered, or it stopped answering. */
export class EngineUnreachableError extends Error {
  override readonly name = "EngineUnreachableError";
}

/** The engine answered, and refused. */
export class EngineError extends Error {
  override readonly name = "EngineError";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The request's result, or undefined when the engine has no such thing. */
export async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof EngineError && error.status === 404) return undefined;
    throw error;
  }
}
