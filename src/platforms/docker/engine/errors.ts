import { UnreachableError } from "../../../errors.js";
/** No engine answered, or it stopped answering. */
export class EngineUnreachableError extends UnreachableError {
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

export function notRunning(): EngineError {
  return new EngineError(409, "the container is not running");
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

/** The request's result, or undefined when the engine refuses it, as it does an exec in a container that has stopped. */
export function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => (error instanceof EngineError ? undefined : Promise.reject(error)));
}
