import type { RunContext } from "../../stack/context.js";
import type { HttpClient } from "../http/client.js";

export class McpSessions {
  constructor(
    readonly context: RunContext,
    readonly http: HttpClient,
  ) {}

  async close(): Promise<void> {}
}
