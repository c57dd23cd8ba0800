import { Failure } from "../../../errors.js";
import { copyRoutes } from "../../../platforms/routes.js";
import { listOf } from "../../expect/unmet.js";
import { hideHeaders } from "../../hide.js";
import { bracketed, forwardOf, ownPort, portOf } from "../../hosts.js";
import type { TargetContext } from "../../targets.js";
import type { Head } from "./reply.js";
import { credentialsIn, type HttpRequest, namesOf, siteOf } from "./request.js";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** The headers that go to any host. Another may hold a key. */
const HARMLESS = /^(accept|content-|user-agent$|range$)/;

/** Where a response redirects to, if it does. */
export function locationOf({ status, headers }: Head): string | undefined {
  const [location] = REDIRECTS.has(status) ? listOf(headers.location) : [];
  // Each character is one byte of the header, in whatever encoding.
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`) || undefined;
}

/** The request that follows `last`, as curl and browsers make it. `first` is the one that the user wrote. */
export async function redirected(
  from: TargetContext,
  { first, last }: { first: HttpRequest; last: HttpRequest },
  status: number,
  location: string,
): Promise<HttpRequest> {
  const named = URL.canParse(location, last.url.href) ? new URL(location, last.url) : undefined;
  if (!named || !/^https?:$/.test(named.protocol)) throw new Failure(`cannot follow the redirect to "${location}"`);
  const { url, host } =
    named.origin === last.url.origin ? { url: named, host: last.headers.host } : await locate(from, first, last, named);
  const [here, start] = [await placeOf(from, url), await placeOf(from, first.url)];
  const isSameServer = here && here.port === start?.port && url.protocol === first.url.protocol;
  const isSameOrigin =
    url.origin === first.url.origin || (isSameServer && namesOf(url, first).includes(first.url.hostname));

  const becomesGet = status === 303 ? last.method !== "HEAD" : status < 303 && last.method === "POST";
  const body = becomesGet ? undefined : last.body;
  const isKept = (name: string): boolean => {
    if (name.startsWith("content-")) return !becomesGet && name in last.headers;
    if (name === "host") return false;
    return isSameOrigin || HARMLESS.test(name) || (here !== undefined && !/^(cookie|authorization)$/.test(name));
  };
  const kept = Object.fromEntries(Object.entries(first.headers).filter(([name]) => isKept(name)));
  const headers = { ...credentialsIn(named), ...kept, ...(host && { host }) };
  hideHeaders(from, headers);
  return { ...last, url, headers, body, method: becomesGet ? "GET" : last.method };
}

/** The URL to dial for a location on another origin, and the Host header to send there. */
async function locate(
  from: TargetContext,
  first: HttpRequest,
  last: HttpRequest,
  named: URL,
): Promise<{ url: URL; host?: string }> {
  const url = new URL(named);
  const site = siteOf(first);
  // The name in a Host header stands for the address that was dialled, whatever DNS says of it.
  const isSite = first.headers.host !== undefined && named.hostname === site.hostname;
  if (isSite) url.hostname = first.url.hostname;
  if (isSite && named.origin === site.origin) url.port = first.url.port;
  else if (first.access === "none" && namesOf(url, first).includes(last.url.hostname) && !(await placeOf(from, url))) {
    // A server knows only its port inside the container.
    const sender = await placeOf(from, last.url);
    const inside = copyRoutes(from.context).services.find(
      ({ service, port, protocol }) => service === sender?.service && port === portOf(url) && protocol === "tcp",
    );
    if (inside) url.host = `${bracketed(inside.to.host)}:${inside.to.port}`;
  }
  if (!isSite && named.hostname === first.url.hostname && first.headers.host) return { url, host: first.headers.host };
  return { url, host: url.host === named.host ? undefined : named.host };
}

/** The service of the test stack that a URL leads to, and the port on which it really is. */
async function placeOf(from: TargetContext, url: URL): Promise<{ service: string; port: number } | undefined> {
  const own = ownPort(from.stacks.stack()?.layout, url);
  if (own) return { service: own.service, port: portOf(url) };
  const forward = await forwardOf(from.context, url);
  return forward && { service: forward.service, port: forward.to.port };
}
