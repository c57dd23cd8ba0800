import { parseTarget } from "../../../manifest/target.js";
import { renderUrl, type Scope } from "../../../manifest/template.js";
import { LiveRefusal } from "../../errors.js";
import { isThisHost, portOf, urlOf } from "../../hosts.js";
import type { TargetContext } from "../../targets.js";

/** What a request may do to the live stack: nothing, `read` as live-NAME does, or `any` as a live MCP connection. */
export type LiveAccess = "none" | "read" | "any";

/** Throws, before anything is sent, for a request that could disturb the live stack. */
export async function guardLive(from: TargetContext, url: URL, method: string, access: LiveAccess): Promise<void> {
  const reads = method === "GET" || method === "HEAD";
  if (access === "any" || (access === "read" && reads)) return;
  const refusal = `${method} ${url.origin}${url.pathname} was not sent`;
  if (access === "read" || (!reads && (await isLiveTarget(from, url)))) {
    throw new LiveRefusal(`${refusal}: the live stack takes only GET and HEAD`);
  }
  const port = portOf(url);
  if ((await from.stacks.live()).ports.has(port) && (await isThisHost(from.context, url.hostname))) {
    throw new LiveRefusal(`${refusal}: port ${port} belongs to the live stack`, {
      help: "address the test stack as SERVICE/path, or read the live one as live-SERVICE/path",
    });
  }
}

/** A live stack that is not in Docker is known only by `live.targets` and the connections of the group `live`. */
async function isLiveTarget({ context }: TargetContext, url: URL): Promise<boolean> {
  const { live, connections } = context.loaded.manifest;
  const servers = Object.values(connections?.live ?? {}).flatMap((server) => ("url" in server ? [server.url] : []));
  for (const template of [...Object.values(live?.targets ?? {}), ...servers]) {
    const base = addressIn(template, context.scope);
    if (!base) continue;
    if (portOf(base) !== portOf(url) || !`${url.pathname}/`.startsWith(base.pathname.replace(/\/?$/, "/"))) continue;
    if (base.hostname === url.hostname) return true;
    if ((await isThisHost(context, base.hostname)) && (await isThisHost(context, url.hostname))) return true;
  }
  return false;
}

function addressIn(template: string, scope: Scope): URL | undefined {
  try {
    const target = parseTarget(renderUrl(template, scope));
    return target && target.kind !== "named" ? urlOf(target) : undefined;
  } catch {
    // With a placeholder that has no value, it names no address.
    return undefined;
  }
}
