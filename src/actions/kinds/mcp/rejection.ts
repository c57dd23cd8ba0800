import { NoAnswer } from "../../errors.js";

/** A message that an MCP server did not take. */
export class McpRejection extends NoAnswer {
  constructor(
    message: string,
    cause: unknown,
    /** Of the HTTP response. */
    readonly status: number | undefined,
    /** The server answered with a JSON-RPC error. */
    readonly inProtocol: boolean,
  ) {
    super(message, "broken", { cause });
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof McpRejection ? error.status : undefined;
}
