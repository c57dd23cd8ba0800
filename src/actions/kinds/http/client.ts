import type { RunContext } from "../../../context.js";
import type { Forward } from "../../../platforms/routes.js";
import type { Caller, Stacks } from "../../caller.js";
import { bracketed, forwardOf, isLocalhost, ownPort, portOf } from "../../hosts.js";
import { guardLive, type LiveAccess } from "./guard.js";
import { type Listener, Pool } from "./pool.js";
import type { HttpRequest } from "./request.js";
import { unanswered } from "./unanswered.js";

/** Sends every request of a run, once the live-stack guard has allowed it. */
export class HttpClient {
  private readonly pools = new Map<string, Pool>();
  readonly context: RunContext;
  readonly stacks: Stacks;

  constructor({ context, stacks }: Caller) {
    this.context = context;
    this.stacks = stacks;
  }

  /** Looks up the live stack, which the guard would otherwise do during the first request. */
  async prepare(url: URL): Promise<void> {
    if (!this.pools.has(url.origin) && !this.isLeased(url)) await this.stacks.live();
  }

  /** One hop. Resolves when the response's body has ended. */
  async send(request: HttpRequest, listener: Listener): Promise<void> {
    const { url, method, body } = request;
    const pool = await this.poolFor(request);
    await pool
      .send({ method, path: url.pathname + url.search, headers: headersToSend(request), body }, listener)
      .catch((error: unknown) => Promise.reject(unanswered(error, url)));
  }

  /** The connections that a request has to use. Throws for one that the guard refuses. */
  async poolFor({ url, method, access }: HttpRequest): Promise<Pool> {
    const moved = this.isLeased(url) ? undefined : await this.route(url, method, access);
    const { host, port } = moved ?? { host: this.ownHost(url, access), port: portOf(url) };
    const origin = host ? `${url.protocol}//${bracketed(host)}:${port}` : url.origin;
    const key = host ? `own ${origin}` : origin;
    const pool = this.pools.get(key) ?? new Pool(new URL(origin), host !== undefined);
    this.pools.set(key, pool);
    return pool;
  }

  async close(): Promise<void> {
    for (const pool of this.pools.values()) pool.destroy();
    this.pools.clear();
  }

  /** The copy's address, for a port that the run moved. Any other must get past the guard. */
  private async route(url: URL, method: string, access: LiveAccess): Promise<Forward["to"] | undefined> {
    const forward = access === "none" ? await forwardOf(this.context, url) : undefined;
    if (!forward) await guardLive(this, url, method, access);
    return forward?.to;
  }

  /** A port of ours is dialled where it is. Whatever listens on ::1 under the same number is somebody else. */
  private ownHost(url: URL, access: LiveAccess): string | undefined {
    const layout = this.stacks.stack()?.layout;
    const published = ownPort(layout, url);
    if (published) return published.host;
    if (!isLocalhost(url.hostname) && url.hostname !== "127.0.0.1") return undefined;
    // A provisioner may report the live stack's ports too.
    const isReported = access === "none" && Object.values(layout?.ports ?? {}).includes(portOf(url));
    return isReported || this.context.ports.holds(portOf(url)) ? "127.0.0.1" : undefined;
  }

  /** A service's port that the run leased cannot be the live stack's, which saves asking the engine. */
  private isLeased(url: URL): boolean {
    return this.context.ports.holds(portOf(url)) && ownPort(this.stacks.stack()?.layout, url) !== undefined;
  }
}

export function headersToSend({ url, headers }: HttpRequest): Record<string, string> {
  return { host: url.host, accept: "*/*", "user-agent": "testenv", ...headers };
}
