import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { isMap } from "../../../manifest/field.js";
import { suggest } from "../../../manifest/nearest.js";
import { renderText, renderValue } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import type { Caller } from "../../caller.js";
import { type Deadline, withDeadline } from "../../deadline.js";
import { NoAnswer, UnknownTool } from "../../errors.js";
import type { Expecting, Unmet } from "../../expect/unmet.js";
import { Output } from "../../output/output.js";
import { parseJson, Reply } from "../../reply.js";
import { throwIfNoLiveStack } from "../../targets.js";
import type { ToolInvoke } from "./declaration.js";
import { serverFor, serverNamed } from "./lookup.js";
import { statusOf } from "./rejection.js";
import type { Session } from "./session.js";
import { McpSessions } from "./sessions.js";

const CONNECT_MS = 30_000;

export function run(invoke: ToolInvoke, active: ActiveCall): Promise<Reply> {
  const { caller, call, values } = active;
  const { scope } = values;
  const tool = renderText(invoke.tool, scope);
  const args = renderValue(invoke.args ?? {}, scope) as Record<string, unknown>;
  const connection = invoke.connection ?? call.connection;
  return withDeadline(caller.context.signal, active.timeoutMs, async (deadline) => {
    const server = connection
      ? serverNamed(caller, renderText(connection, scope))
      : await serverFor(caller, tool, { scope, live: active.live === true, deadline });
    const address = await server.locate(scope);
    if ("url" in address) active.service = address.service;
    const session = await caller
      .client(McpSessions)
      .open(server, address, deadline)
      .catch(async (error: unknown) => {
        const nobody = error instanceof NoAnswer && error.kind === "unreachable";
        if (nobody && server.live && "url" in address) await throwIfNoLiveStack(caller, address.url);
        throw error;
      });
    return ask(session, { tool, args, deadline }, active).catch(async (error: unknown) => {
      // A restarted server rejects the old session without running the tool, so a retry is safe.
      if (statusOf(error) !== 400 && statusOf(error) !== 404) throw error;
      session.lost = true;
      return ask(await caller.client(McpSessions).open(server, address, deadline), { tool, args, deadline }, active);
    });
  });
}

/** The SDK's own client for a connection. It belongs to the caller, which closes it. */
export function mcpClient(caller: Caller, name: string): Promise<Client> {
  const { scope, signal } = caller.context;
  return withDeadline(signal, CONNECT_MS, async (deadline) => {
    const server = serverNamed(caller, name);
    return (await caller.client(McpSessions).open(server, await server.locate(scope), deadline)).client;
  });
}

interface Question {
  tool: string;
  args: Record<string, unknown>;
  deadline: Deadline;
}

async function ask(session: Session, { tool, args, deadline }: Question, active: ActiveCall): Promise<Reply> {
  const { context } = active.caller;
  const tools = await session.tools(deadline, tool);
  const listed = tools.get(tool);
  const drift = listed && session.drift.of(listed, args);
  const started = performance.now();
  const result = await session.call(tool, args, deadline);
  const durationMs = performance.now() - started;
  const isError = result.isError === true;
  // A misspelt tool must not satisfy `expect: {error: true}`.
  if (isError && !listed) throw new UnknownTool(`the server has no tool "${tool}"${suggest(tool, tools.keys())}`);
  if (drift && !isError) context.journal.warn(drift, active.action);
  const { text, structured } = contentOf(result);
  const body = new Output(context, { needles: active.needles, digest: false });
  body.push(Buffer.from(text));
  return new ToolReply({ isError, structured, drift }, body, durationMs);
}

class ToolReply extends Reply {
  override readonly quotesBody: boolean;

  constructor(
    private readonly result: { isError: boolean; structured?: unknown; drift?: string },
    body: Output,
    durationMs: number,
  ) {
    super(body, durationMs, result.structured);
    this.quotesBody = result.isError;
  }

  unmet({ expect, scope, show }: Expecting): Unmet[] {
    const { isError, drift } = this.result;
    const text = typeof expect.error === "string" ? renderText(expect.error, scope) : undefined;
    const wanted = text !== undefined || expect.error === true;
    if (isError === wanted && (text === undefined || this.body.text?.includes(text))) return [];
    const failure = text === undefined ? "an error" : `an error with ${show(text)}`;
    const error = `the error ${show(this.body.text)}${drift ? ` (${drift})` : ""}`;
    return [{ key: "error", expected: wanted ? failure : "success", actual: isError ? error : "success" }];
  }

  fields(): Record<string, unknown> {
    return {};
  }

  signature(): unknown {
    return this.result.isError;
  }
}

function contentOf({ content, structuredContent }: CallToolResult): { text: string; structured?: unknown } {
  const texts = content.flatMap((item) => {
    if (item.type === "text") return [item.text];
    return item.type === "resource" && isMap(item.resource) && "text" in item.resource ? [item.resource.text] : [];
  });
  if (texts.length === 0) {
    const structured = structuredContent ?? { content };
    return { text: JSON.stringify(structured), structured };
  }
  const text = texts.join("\n");
  // Python's SDK wraps what is no object, a JSON string too, as {"result": ...}.
  const isWrapper =
    isMap(structuredContent) && structuredContent.result === text && Object.keys(structuredContent).length === 1;
  if (structuredContent !== undefined && !(isWrapper && /^\s*[[{]/.test(text)))
    return { text, structured: structuredContent };
  if (texts.length === 1) return { text };
  // Several items are a list of JSON values, or prose around one.
  const values = texts.map(parseJson).flatMap(({ value, isJson }) => (isJson ? [value] : []));
  if (values.length === texts.length) return { text, structured: values };
  return { text, structured: values.length === 1 ? values[0] : undefined };
}
