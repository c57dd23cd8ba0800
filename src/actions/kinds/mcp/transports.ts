import { existsSync } from "node:fs";
import type { Transport } from "@modelcontextprotocol/client";
import type { HostContext } from "../../../context.js";
import { endGroups, type Group, members } from "../../../host/groups.js";
import { WHOLE_MIB } from "../../output/output.js";
import type { HttpClient } from "../http/client.js";
import type { LiveAccess } from "../http/guard.js";
import { fetchThrough } from "./fetch.js";
import type { Address } from "./servers.js";

const STDERR_TAIL = 500;

/** One of the SDK's transports, and how to shut it down. */
export interface McpConnection {
  type: "http" | "sse" | "stdio";
  transport: Transport;
  /** Asks the server to end the session. It is given only a moment. */
  endSession(lost: boolean): Promise<void>;
  end(): Promise<void>;
  /** The end of the server's stderr, redacted. */
  stderrTail(): string;
}

type Remote = Extract<Address, { url: URL }>;

export async function overStreamableHttp(
  http: HttpClient,
  { url, headers }: Remote,
  access: LiveAccess,
): Promise<McpConnection> {
  const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  // The SDK would wait out the timeout for an answer whose stream broke.
  const fetch = fetchThrough(http, access, (method, broken) => {
    if (broken && method === "POST") void transport.close();
  });
  const transport = new StreamableHTTPClientTransport(bare(url), { fetch, requestInit: { headers } });
  const endSession = async (lost: boolean): Promise<void> => (lost ? undefined : transport.terminateSession());
  return { type: "http", transport, endSession, end: () => transport.close(), stderrTail: () => "" };
}

export async function overSse(http: HttpClient, { url, headers }: Remote, access: LiveAccess): Promise<McpConnection> {
  const { SSEClientTransport } = await import("@modelcontextprotocol/client");
  // The session ends with its stream. The SDK would reconnect without initialising a new one.
  const fetch = fetchThrough(http, access, (method) => {
    if (method === "GET") void transport.close();
  });
  const transport = new SSEClientTransport(bare(url), { fetch, requestInit: { headers } });
  return { type: "sse", transport, endSession: async () => {}, end: () => transport.close(), stderrTail: () => "" };
}

export async function overStdio(context: HostContext, address: Exclude<Address, Remote>): Promise<McpConnection> {
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  if (!existsSync(address.cwd))
    throw new Error(`cannot start an MCP server in ${address.cwd}: there is no such folder`);
  const server = { ...address, file: address.command, env: { ...context.environment(), ...address.env } };
  const { file: command, args, env, cwd } = await context.guards.wrap(server, address);
  const maxBufferSize = WHOLE_MIB * 1024 * 1024;
  /** Can be started early, so that the server boots while the SDK's client loads. `connect` then starts it again. */
  class EarlyTransport extends StdioClientTransport {
    private starting: Promise<void> | undefined;

    override start(): Promise<void> {
      this.starting ??= super.start();
      return this.starting;
    }
  }
  const transport = new EarlyTransport({ command, args, env, cwd, stderr: "pipe", maxBufferSize });
  const redacting = context.redactor.stream();
  let said = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    said = (said + redacting.push(chunk).toString()).slice(-STDERR_TAIL);
  });
  transport.start().catch(() => {});
  let tree: Group[] = transport.pid === null ? [] : [context.programs.adopt(transport.pid)];
  return {
    type: "stdio",
    transport,
    endSession: () => {
      // List the descendants now: once a wrapper such as npx exits, the real server cannot be traced.
      tree = members(tree);
      return transport.close();
    },
    end: async () => void (await endGroups(tree)),
    stderrTail: () => (said + redacting.end().toString()).trim().replace(/\s+/g, " "),
  };
}

/** Credentials travel in the headers. */
function bare(url: URL): URL {
  return Object.assign(new URL(url), { username: "", password: "" });
}
