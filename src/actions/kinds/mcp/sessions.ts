import type { RunContext } from "../../../context.js";
import type { Caller } from "../../caller.js";
import type { Deadline } from "../../deadline.js";
import { NoAnswer } from "../../errors.js";
import { hideHeaders } from "../../hide.js";
import { HttpClient } from "../http/client.js";
import type { Address, Server } from "./servers.js";
import type { Session } from "./session.js";
import type { McpConnection } from "./transports.js";

/** One session for each MCP server of a run. One that was lost is replaced when the next call needs it. */
export class McpSessions {
  /** The server that was found to list each tool. */
  readonly serversByTool = new Map<string, Server>();
  private readonly sessions = new Map<string, { ready: Promise<Session>; opened: Session[] }>();
  private readonly context: RunContext;
  private readonly http: HttpClient;

  constructor(caller: Caller) {
    this.context = caller.context;
    this.http = caller.client(HttpClient);
  }

  async open(server: Server, address: Address, deadline: Deadline): Promise<Session> {
    const key = JSON.stringify([server.live, address]);
    const known = this.sessions.get(key);
    if (known) {
      // The call that opened it may have timed out while connecting. This call then connects again.
      const session = await known.ready.catch(() => undefined);
      if (session?.lost === false) return session;
      if (this.sessions.get(key) === known) this.sessions.delete(key);
      await session?.close();
      return this.open(server, address, deadline);
    }
    const opened: Session[] = [];
    const ready = this.connect(server, address, deadline, opened);
    this.sessions.set(key, { ready, opened });
    return ready;
  }

  async close(): Promise<void> {
    const all = [...this.sessions.values()].flatMap(({ opened }) => opened);
    this.sessions.clear();
    await Promise.all(all.map((session) => session.close()));
  }

  private async connect(server: Server, address: Address, deadline: Deadline, opened: Session[]): Promise<Session> {
    const transports = await import("./transports.js");
    deadline.throwIfOver();
    const over = async (connection: McpConnection): Promise<Session> => {
      const { Session } = await import("./session.js");
      const session = new Session(server.name, connection);
      opened.push(session);
      await session.connect(deadline);
      return session;
    };
    if (!("url" in address)) return over(await transports.overStdio(this.context, address));
    hideHeaders(this.context.redactor, address.headers);
    const access = server.live ? "any" : "none";
    // Users write `sse` for streamable servers too, so try one transport and fall back to the other.
    const legacyFirst = address.sse && /\/sse\/?$/.test(address.url.pathname);
    const [first, second] = legacyFirst
      ? [transports.overSse, transports.overStreamableHttp]
      : [transports.overStreamableHttp, transports.overSse];
    try {
      return await over(await first(this.http, address, access));
    } catch (error) {
      if (![400, 404, 405].includes(statusOf(error) ?? 0)) throw error;
      return over(await second(this.http, address, access)).catch(() => Promise.reject(error));
    }
  }
}

/** The HTTP status with which a server rejected an MCP message. */
export function statusOf(error: unknown): number | undefined {
  const code = error instanceof NoAnswer ? (error.cause as { code?: unknown } | undefined)?.code : undefined;
  return typeof code === "number" ? code : undefined;
}
