import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  type StandardSchemaV1,
  type Tool,
} from "@modelcontextprotocol/client";
import { Failure, messageOf } from "../../../errors.js";
import { isMap } from "../../../manifest/field.js";
import { VERSION } from "../../../result/version.js";
import type { Deadline } from "../../deadline.js";
import { NoAnswer } from "../../errors.js";
import { DriftCheck } from "./drift.js";
import { McpRejection } from "./rejection.js";
import type { McpConnection } from "./transports.js";

/** The SDK's own timeout, at which it tells the server to stop, comes this long after the call's. */
const CANCEL_DELAY_MS = 50;
const END_SESSION_MS = 300;

/** Checks only what is read. The SDK's own schema takes longer than the rest of a call. */
const TOOL_RESULT: StandardSchemaV1<unknown, CallToolResult> = {
  "~standard": {
    version: 1,
    vendor: "testenv",
    validate(value) {
      const { content = [], ...rest } = value as Partial<CallToolResult>;
      if (Array.isArray(content) && content.every(isMap)) return { value: { ...rest, content } };
      return { issues: [{ message: "content is not a list of items" }] };
    },
  },
};

/** One MCP session, through the SDK. */
export class Session {
  readonly client: Client;
  readonly drift = new DriftCheck();
  /** The server has exited or dropped the session. The next call needs a new session. */
  lost = false;
  private listed: Map<string, Tool> | undefined;

  constructor(
    private readonly name: string,
    readonly connection: McpConnection,
    /** `legacy` opens with `initialize`; `auto` asks by `server/discover`, which came with revision 2026-07-28. */
    mode: "legacy" | "auto",
  ) {
    this.client = new Client({ name: "testenv", version: VERSION }, { versionNegotiation: { mode } });
    this.client.onclose = () => {
      this.lost = true;
    };
  }

  async connect(deadline: Deadline): Promise<void> {
    let connecting = true;
    deadline.onOver(() => connecting && this.close());
    try {
      await this.client.connect(this.connection.transport, timing(deadline));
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
      const params = { name, arguments: args };
      if (this.client.getProtocolEra() !== "modern")
        return await this.client.request({ method: "tools/call", params }, TOOL_RESULT, timing(deadline));
      // `callTool` copies arguments to the headers that the input schema names. The output is for `expect` to judge.
      const toolDefinition = { name, inputSchema: this.listed?.get(name)?.inputSchema ?? { type: "object" as const } };
      return await this.client.callTool(params, { ...timing(deadline), toolDefinition });
    } catch (error) {
      if (!(error instanceof ProtocolError) || this.lost || deadline.leftMs === 0) throw this.explained(error);
      return { isError: true, content: [{ type: "text", text: wordsOf(error) }] };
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
      const params = cursor ? { cursor } : {};
      const page = await this.client.request({ method: "tools/list", params }, timing(deadline));
      for (const tool of page.tools) tools.set(tool.name, tool);
      cursor = page.nextCursor === cursor ? undefined : page.nextCursor;
    } while (cursor);
    return tools;
  }

  private explained(error: unknown): unknown {
    const own = [error, (error as Error).cause].find((it) => it instanceof NoAnswer || it instanceof Failure);
    if (own) return own;
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall?.startsWith("spawn")) {
      return new Error(`cannot start the MCP server ${this.name}: ${syscall} failed with ${code}`, { cause: error });
    }
    const status = error instanceof SdkHttpError ? error.status : error instanceof SseError ? error.code : undefined;
    const http = status !== undefined && status >= 300 ? ` (HTTP ${status})` : "";
    const said = this.connection.stderrTail();
    const message = `MCP server ${this.name}${http}: ${wordsOf(error)}${said ? `; its stderr ends: ${said}` : ""}`;
    return new McpRejection(message, error, status, error instanceof ProtocolError);
  }
}

/** With the JSON-RPC code, which `expect.error` may ask for. */
function wordsOf(error: unknown): string {
  const isClosed = error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
  const code = error instanceof ProtocolError ? error.code : isClosed ? -32000 : undefined;
  return code === undefined ? messageOf(error) : `MCP error ${code}: ${messageOf(error)}`;
}

function timing(deadline: Deadline): { timeout: number } {
  // Do not send a request whose call has already timed out.
  deadline.throwIfOver();
  return { timeout: Math.ceil(deadline.leftMs) + CANCEL_DELAY_MS };
}
