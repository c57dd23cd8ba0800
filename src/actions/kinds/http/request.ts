import { unescape as decode } from "node:querystring";
import { Failure } from "../../../errors.js";
import { renderText, renderUrl, type Scope } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import { hideHeaders } from "../../hide.js";
import { readTarget, resolveTarget } from "../../targets.js";
import type { LiveAccess } from "./guard.js";

export interface HttpRequest {
  url: URL;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  body?: string | Buffer | Blob;
  access: LiveAccess;
  /** The user named a service, and did not choose between `localhost` and 127.0.0.1. */
  byName?: boolean;
}

/** A request with no body yet. Its method is the target's, or empty. */
export async function requestTo(
  written: string,
  templates: Record<string, string> | undefined,
  active: ActiveCall,
): Promise<HttpRequest> {
  const { caller, values } = active;
  const target = readTarget(renderUrl(written, values.scope));
  const { url, service, live } = await resolveTarget(caller, target, active.live);
  active.service = service;
  const headers = headersFor(url, templates, values.scope);
  hideHeaders(caller, headers);
  const byName = target.kind === "named" && service !== undefined;
  return { url, method: target.method ?? "", headers, body: undefined, access: live ? "read" : "none", byName };
}

/** Fills in headers, with lower-case names. Credentials in the URL become the Authorization header. */
export function headersFor(
  url: URL,
  templates: Record<string, string> | undefined,
  scope: Scope,
): Record<string, string> {
  const headers = credentialsIn(url);
  for (const [name, template] of Object.entries(templates ?? {})) {
    const value = renderText(template, scope).trim();
    if (/[\r\n\0]/.test(value)) throw new Failure(`the header ${name} cannot hold a line break`);
    // A header is bytes, and Node writes one for each character.
    headers[name.toLowerCase()] = Buffer.from(value).toString("latin1");
  }
  return headers;
}

export function credentialsIn({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(`${decode(username)}:${decode(password)}`).toString("base64")}` };
}

/** The origin that the server takes itself to be at: the Host header's, when there is one. */
export function siteOf({ url, headers: { host } }: HttpRequest): URL {
  const site = `${url.protocol}//${host}`;
  return host && URL.canParse(site) ? new URL(site) : url;
}

/** The host names that mean the same as `url`'s to a call that began with `first`. */
export function namesOf(url: URL, first: HttpRequest): string[] {
  const local = first.url.hostname === "localhost" ? ["localhost", "127.0.0.1"] : ["127.0.0.1", "localhost"];
  return first.byName && local.includes(url.hostname) ? local : [url.hostname];
}
