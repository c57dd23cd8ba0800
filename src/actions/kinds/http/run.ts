import { unescape as decode } from "node:querystring";
import { Failure } from "../../../errors.js";
import { renderText, renderUrl, type Scope } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import { type Deadline, withDeadline } from "../../deadline.js";
import { NoAnswer } from "../../errors.js";
import { listOf } from "../../expect/unmet.js";
import { hideCookie, hideHeaders } from "../../hide.js";
import { Output } from "../../output/output.js";
import type { Reply } from "../../reply.js";
import { readTarget, resolveTarget, throwIfNoLiveStack } from "../../targets.js";
import { bodyOf } from "./body.js";
import { HttpClient, type HttpRequest } from "./client.js";
import { cookieHeader, storeCookies } from "./cookies.js";
import type { HttpInvoke } from "./declaration.js";
import { HttpReply } from "./reply.js";
import { receive } from "./response.js";

const MOST_REDIRECTS = 20;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export async function run(invoke: HttpInvoke, active: ActiveCall): Promise<Reply> {
  const { caller } = active;
  const request = await prepare(invoke, active);
  try {
    // Before the deadline starts, so that our own set-up does not count against the server.
    await caller.client(HttpClient).prepare(request.url);
    return await withDeadline(caller.context.signal, active.timeoutMs, (deadline) =>
      follow(request, invoke.followRedirects === true, active, deadline),
    );
  } catch (error) {
    const nobody = error instanceof NoAnswer && error.kind === "unreachable";
    if (nobody && request.access === "read") await throwIfNoLiveStack(caller, request.url);
    throw error;
  }
}

/** Fills in headers, with lower-case names. Credentials in the URL become the Authorization header. */
export function headersFor(
  url: URL,
  templates: Record<string, string> | undefined,
  scope: Scope,
): Record<string, string> {
  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    const pair = `${decode(url.username)}:${decode(url.password)}`;
    headers.authorization = `Basic ${Buffer.from(pair).toString("base64")}`;
  }
  for (const [name, template] of Object.entries(templates ?? {})) {
    const value = renderText(template, scope).trim();
    if (/[\r\n\0]/.test(value)) throw new Failure(`the header ${name} cannot hold a line break`);
    // A header is bytes, and Node writes one for each character.
    headers[name.toLowerCase()] = Buffer.from(value).toString("latin1");
  }
  return headers;
}

async function prepare(invoke: HttpInvoke, active: ActiveCall): Promise<HttpRequest> {
  const { caller, values } = active;
  const target = readTarget(renderUrl(invoke.http, values.scope));
  const { url, service, live } = await resolveTarget(caller, target, active.live);
  active.service = service;
  const headers = headersFor(url, invoke.headers, values.scope);
  hideHeaders(caller.context.redactor, headers);
  const body = await bodyOf(invoke, values.scope, caller.context.place.workdir, headers["content-type"]);
  if (body) headers["content-type"] = body.type;
  const stated = invoke.method ? renderText(invoke.method, values.scope).toUpperCase() : target.method;
  const method = stated ?? (body ? "POST" : "GET");
  return { url, method, headers, body: body?.content, access: live ? "read" : "none" };
}

async function follow(first: HttpRequest, redirects: boolean, active: ActiveCall, deadline: Deadline): Promise<Reply> {
  const { context } = active.caller;
  const http = active.caller.client(HttpClient);
  // Cookies ignore ports, so the live stack would get the test stack's and the reverse.
  const usesCookies = first.access === "none";
  let durationMs = 0;
  let request = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const cookie = usesCookies && request.headers.cookie === undefined && cookieHeader(active.values, request.url);
    const sent = cookie ? { ...request, headers: { ...request.headers, cookie } } : request;
    const body = new Output(context, { needles: active.needles, digest: false });
    const started = performance.now();
    const { status, headers } = await receive(http, sent, body, deadline);
    durationMs += performance.now() - started;
    if (headers["set-cookie"]) {
      const received = listOf(headers["set-cookie"]);
      for (const one of received) hideCookie(context.redactor, one.replace(/;.*/s, ""));
      if (usesCookies) await storeCookies(active.values, request.url, received);
    }
    if (!redirects || !REDIRECTS.has(status) || typeof headers.location !== "string") {
      return new HttpReply(status, headers, body, durationMs);
    }
    request = redirected(request, status, headers.location);
  }
  throw new Failure(`${first.url.pathname} redirects more than ${MOST_REDIRECTS} times`);
}

/** The next request, as a browser makes it. Credentials are not sent to another origin. */
function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const url = URL.canParse(location, request.url.href) ? new URL(location, request.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Failure(`cannot follow the redirect to "${location}"`);
  const becomesGet = status === 303 ? request.method !== "HEAD" : status < 303 && request.method === "POST";
  const kept = Object.entries(request.headers).filter(
    ([name]) =>
      !(becomesGet && name.startsWith("content-")) &&
      (url.origin === request.url.origin || /^(accept|content-|user-agent)/.test(name)),
  );
  return { ...request, url, headers: Object.fromEntries(kept), ...(becomesGet && { method: "GET", body: undefined }) };
}
