import { Failure } from "../../manifest/problem.js";
import { parseTarget } from "../../manifest/target.js";
import { renderUrl } from "../../manifest/template.js";
import type { Reaching } from "../targets.js";
import { isThisHost, portOf } from "./hosts.js";

/** What a request may do to the live stack: nothing, `read` as live-NAME does, or `any` as a live MCP connection. */
export type LiveAccess = "none" | "read" | "any";

/** Throws, before anything is sent, for a request that could disturb the live stack. */
export async function guardLive(from: Reaching, url: URL, method: string, access: LiveAccess): Promise<void> {
  const reads = method === "GET" || method === "HEAD";
  if (access === "any" || (access === "read" && reads)) return;
  const refusal = `${method} ${url.origin}${url.pathname} was not sent`;
  if (access === "read" || (!reads && (await isLiveTarget(from, url)))) {
    throw new Failure(`${refusal}: the live stack takes only GET and HEAD`);
  }
  const port = portOf(url);
  if ((await from.reach.live()).ports.has(port) && (await isThisHost(from.context, url.hostname))) {
    throw new Failure(`${refusal}: port ${port} belongs to the live stack`, {
      help: "address the test stack as SERVICE/path, or read the live one as live-SERVICE/path",
    });
  }
}

/** A live stack that is not in Docker is known only by `live.targets`. */
async function isLiveTarget({ context }: Reaching, url: URL): Promise<boolean> {
  for (const template of Object.values(context.loaded.manifest.live?.targets ?? {})) {
    const target = parseTarget(renderUrl(template, context.scope));
    if (!target || target.kind === "named") continue;
    const base = new URL(target.kind === "url" ? target.url : `http://localhost:${target.port}${target.path}`);
    if (portOf(base) !== portOf(url) || !`${url.pathname}/`.startsWith(base.pathname.replace(/\/?$/, "/"))) continue;
    if (base.hostname === url.hostname) return true;
    if ((await isThisHost(context, base.hostname)) && (await isThisHost(context, url.hostname))) return true;
  }
  return false;
}
