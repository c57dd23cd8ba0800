import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ListToolsResultSchema,
  McpError,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { Failure, messageOf } from "../../../errors.js";
import { VERSION } from "../../../result/version.js";
import type { Deadline } from "../../deadline.js";
import { NoAnswer } from "../../errors.js";
import { DriftCheck } from "./drift.js";
import type { McpConnection } from "./transports.js";

/** The SDK's own timeout, at which it tells the server to stop, comes this long after the call's. */
const CANCEL_DELAY_MS = 50;
const END_SESSION_MS = 300;

/** One MCP session, through the SDK. */
export class Session {
  readonly client = new Client({ name: "testenv", version: VERSION });
  readonly drift = new DriftCheck();
  /** The server has exited or dropped the session. The next call needs a new session. */
  lost = false;
  private listed: Map<string, Tool> | undefined;

  constructor(
    private readonly name: string,
    readonly connection: McpConnection,
  ) {
    this.client.onclose = () => {
      this.lost = true;
    };
  }

  async connect(deadline: Deadline): Promise<void> {
    let connecting = true;
    deadline.onOver(() => connecting && this.close());
    try {
      await this.client.connect(this.connection.transport as Transport, timing(deadline));
    } catch (error) {
      await this.close();
      throw this.explained(error);
    } finally {
      connecting = false;
    }
  }

  /** Listed once, and again when the tool that is wanted was not among them. */
  async tools(deadline: Deadline, wanted: string): Promise<Map<string, Tool>> {
    if (this.listed?.has(wanted)) return this.listed;
    try {
      this.listed = await this.list(deadline);
      return this.listed;
    } catch (error) {
      throw this.explained(error);
    }
  }

  /** A JSON-RPC error is returned as an error result, so that `expect.error` can match it. */
  async call(name: string, args: Record<string, unknown>, deadline: Deadline): Promise<CallToolResult> {
    try {
      const request = { method: "tools/call", params: { name, arguments: args } };
      return await this.client.request(request, CallToolResultSchema, timing(deadline));
    } catch (error) {
      if (!(error instanceof McpError) || this.lost || deadline.leftMs === 0) throw this.explained(error);
      return { isError: true, content: [{ type: "text", text: error.message }] };
    }
  }

  async close(): Promise<void> {
    const patience = new AbortController();
    const timeUp = sleep(END_SESSION_MS, undefined, { signal: patience.signal });
    await Promise.race([this.connection.endSession(this.lost), timeUp]).catch(() => {});
    patience.abort();
    this.lost = true;
    await this.connection.end();
  }

  private async list(deadline: Deadline): Promise<Map<string, Tool>> {
    const tools = new Map<string, Tool>();
    if (!this.client.getServerCapabilities()?.tools) return tools;
    let cursor: string | undefined;
    do {
      const request = { method: "tools/list", params: cursor ? { cursor } : {} };
      const page = await this.client.request(request, ListToolsResultSchema, timing(deadline));
      for (const tool of page.tools) tools.set(tool.name, tool);
      cursor = page.nextCursor === cursor ? undefined : page.nextCursor;
    } while (cursor);
    return tools;
  }

  private explained(error: unknown): unknown {
    if (error instanceof NoAnswer || error instanceof Failure) return error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall?.startsWith("spawn")) {
      return new Error(`cannot start the MCP server ${this.name}: ${syscall} failed with ${code}`, { cause: error });
    }
    const status = typeof code === "number" && code >= 300 ? ` (HTTP ${code})` : "";
    const said = this.connection.stderrTail();
    const message = `MCP server ${this.name}${status}: ${messageOf(error)}${said ? `; its stderr ends: ${said}` : ""}`;
    return new NoAnswer(message, "broken", { cause: error });
  }
}

function timing(deadline: Deadline): { timeout: number } {
  // Do not send a request whose call has already timed out.
  deadline.throwIfOver();
  return { timeout: Math.ceil(deadline.leftMs) + CANCEL_DELAY_MS };
}
