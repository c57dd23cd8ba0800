import type { Caller } from "../../caller.js";
import type { Deadline } from "../../deadline.js";
import { hideHeaders } from "../../hide.js";
import { HttpClient } from "../http/client.js";
import { McpRejection } from "./rejection.js";
import type { Address, Server } from "./servers.js";
import type { Session } from "./session.js";
import type { McpConnection } from "./transports.js";

/** One session for each MCP server of a run. One that was lost is replaced when the next call needs it. */
export class McpSessions {
  /** The server that was found to list each tool. */
  readonly serversByTool = new Map<string, Server>();
  private readonly sessions = new Map<string, { ready: Promise<Session>; opened: Session[] }>();
  private readonly http: HttpClient;

  constructor(private readonly caller: Caller) {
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
    const over = async ([open, mode]: Way): Promise<Session> => {
      const connection = await open();
      const { Session } = await import("./session.js");
      const session = new Session(server.name, connection, mode);
      opened.push(session);
      await session.connect(deadline);
      return session;
    };
    let ways: Way[];
    if ("url" in address) {
      hideHeaders(this.caller, address.headers);
      const access = server.live ? "any" : "none";
      const http = (): Promise<McpConnection> => transports.overStreamableHttp(this.http, address, access);
      const sse: Way = [() => transports.overSse(this.http, address, access), "legacy"];
      // Users write `sse` for streamable servers too, so try one transport and fall back to the other.
      const sseFirst = address.sse && /\/sse\/?$/.test(address.url.pathname);
      ways = sseFirst ? [sse, ...bothRevisions(http)] : [...bothRevisions(http), sse];
    } else ways = bothRevisions(() => transports.overStdio(this.caller.context, address));

    const errors: unknown[] = [];
    for (const way of ways) {
      try {
        return await over(way);
      } catch (error) {
        errors.push(error);
        const [first] = errors;
        if (!(first instanceof McpRejection && (first.inProtocol || [400, 404, 405].includes(first.status ?? 0))))
          break;
        deadline.throwIfOver();
      }
    }
    throw errors[0];
  }
}

type Way = [open: () => Promise<McpConnection>, mode: "legacy" | "auto"];

/** `initialize` goes first: an older server may exit, or stay silent, when it is asked anything else. */
function bothRevisions(open: Way[0]): Way[] {
  return [
    [open, "legacy"],
    [open, "auto"],
  ];
}
