import { isMap, parseMap } from "../../../manifest/field.js";
import { COMPARISONS } from "../../../manifest/schema/expect.js";
import { renderText } from "../../../manifest/template.js";
import type { Call } from "../../call.js";
import { type Expecting, listOf, type Unmet } from "../../expect/unmet.js";
import { WHOLE_MIB } from "../../output/output.js";
import { parseJson } from "../../reply.js";
import type { HttpRequest } from "./request.js";

/** A subscription never ends, so its errors cannot be waited for. */
export type Operation = "subscription" | "finite";

/**
 * The errors of a GraphQL reply, each as its message and code; `unread` when it was too large to hold. In a reply's
 * place, `page` is HTML and `other` is anything else.
 */
export type GraphqlErrors = string[] | "unread" | "page" | "other";

const BODY_KEYS = [
  "contains",
  "matches",
  "json",
  "returns",
  "field",
  "fields",
  "equals",
  "includes",
  "count",
  "schema",
  ...COMPARISONS,
] as const;

const ENDPOINT = /\/(graphql|gql)([/.]|$)/i;
const ENDPOINT_FIELDS = ["query", "operationName", "variables", "id", "queryId", "documentId", "doc_id"];
const NAMED_OPERATION = /^(query|mutation|subscription)\s*(\w+\s*)?[({@]|^fragment\s+\w+\s+on\s/;
/** Not `{job="api"}` or `{title: "x"}`, which other query languages write. */
const BARE_SELECTION = /^\{\s*(\.\.\.|([A-Za-z_]\w*\s*:\s*)?[A-Za-z_]\w*(\s*[{}(,@]|\s+[A-Za-z_.]))/;

/** Whether a request asks something in GraphQL. `operations` is that field of a file upload. */
export async function operationOf(request: HttpRequest, operations: unknown): Promise<Operation | undefined> {
  if (request.body === undefined && request.url.search === "") return undefined;
  const atEndpoint = ENDPOINT.test(request.url.pathname);
  const asked = (await fieldsSent(request, operations)).filter(isMap).filter((fields) => isGraphql(fields, atEndpoint));
  if (asked.length === 0) return undefined;
  return asked.some(({ query }) => /(^|\})\s*subscription\b/.test(documentOf(query))) ? "subscription" : "finite";
}

/** Whether a WebSocket message starts a GraphQL operation. */
export function isSubscribing(message: string): boolean {
  const { type, payload } = parseMap(message) ?? {};
  return (type === "subscribe" || type === "start") && isMap(payload) && isGraphql(payload, false);
}

async function fieldsSent({ url, headers, body }: HttpRequest, operations: unknown): Promise<unknown[]> {
  const inUrl = Object.fromEntries(url.searchParams);
  const type = headers["content-type"] ?? "";
  const isReadable = body instanceof Blob && /json|graphql/.test(type) && body.size <= WHOLE_MIB * 1024 * 1024;
  const text = operations ?? (isReadable ? await body.text() : body);
  if (typeof text !== "string") return [inUrl];
  if (/^application\/graphql\s*(;|$)/i.test(type)) return [{ query: text }];
  if (type.includes("x-www-form-urlencoded")) return [inUrl, Object.fromEntries(new URLSearchParams(text))];
  return [inUrl, ...(mayBeGraphql(text, url) ? listOf(parseJson(text).value) : [])];
}

/** Saves parsing the body of an ordinary request. */
function mayBeGraphql(text: string, url: URL): boolean {
  return /"(query|persistedQuery|documentId)"/.test(text) || ENDPOINT.test(url.pathname);
}

function isGraphql(fields: Record<string, unknown>, atEndpoint: boolean): boolean {
  const { query, extensions, documentId } = fields;
  const extended = typeof extensions === "string" ? parseMap(extensions) : extensions;
  if ((isMap(extended) && "persistedQuery" in extended) || String(documentId).startsWith("sha256:")) return true;
  if (atEndpoint) return ENDPOINT_FIELDS.some((field) => field in fields);
  const document = documentOf(query);
  return NAMED_OPERATION.test(document) || BARE_SELECTION.test(document);
}

function documentOf(query: unknown): string {
  return typeof query === "string" ? query.replace(/#.*/g, "").trim() : "";
}

/** Whether a success has to be a GraphQL reply. Where `expect` says what is in the body, that decides instead. */
export function needsReply({ method }: HttpRequest, { expect, also }: Call): boolean {
  if (method === "HEAD" || method === "OPTIONS") return false;
  return !BODY_KEYS.some((key) => (expect?.[key] ?? also?.[key]) !== undefined);
}

/** A reply or a batch of them. Relay's batches and Apollo's multipart messages wrap each in `payload`. */
export function isReply(value: unknown): boolean {
  const isOne = (part: unknown): boolean =>
    isMap(part) && ("data" in part || listOf(part.errors ?? []).length > 0 || isOne(part.payload));
  return Array.isArray(value) ? value.length > 0 && value.every(isOne) : isOne(value);
}

/** The errors in a reply, a batch of replies, or one message of a subscription or of `@defer`. */
export function errorsIn(reply: unknown): string[] {
  return listOf(reply).flatMap((part) => {
    if (!isMap(part)) return [];
    const { type, errors, payload, incremental, completed } = part;
    if (type === "error" || type === "connection_error") return listOf(payload ?? type).map(textOf);
    return [...listOf(errors ?? []).map(textOf), ...[payload, incremental, completed].flatMap(errorsIn)];
  });
}

function textOf(error: unknown): string {
  if (!isMap(error) || typeof error.message !== "string")
    return typeof error === "string" ? error : JSON.stringify(error);
  const code = isMap(error.extensions) ? error.extensions.code : undefined;
  return code === undefined ? error.message : `${error.message} (${code})`;
}

/** Judges `expect.error`. `errors` is undefined when no GraphQL was sent. */
export function unmetError(errors: GraphqlErrors | undefined, { expect, scope, show }: Expecting): Unmet[] {
  if (errors === undefined && expect.error === undefined) return [];
  const text = typeof expect.error === "string" ? renderText(expect.error, scope) : "";
  const wanted = text ? `a GraphQL error with ${show(text)}` : "a GraphQL error";
  const unmet = { key: "error", expected: expect.error ? wanted : "no GraphQL error" };
  if (errors === undefined) return [{ ...unmet, actual: "a request that is not GraphQL", unseen: true }];
  if (errors === "unread") return [{ ...unmet, actual: `more than ${WHOLE_MIB} MiB, too much to read`, unseen: true }];
  if (errors === "other")
    return [{ ...unmet, expected: "a GraphQL reply", actual: "a body with neither `data` nor `errors`" }];
  if (errors === "page") {
    const wantsPage = !expect.error && (expect.contains ?? expect.matches ?? expect.headers) !== undefined;
    return wantsPage ? [] : [{ ...unmet, expected: "a GraphQL reply", actual: "an HTML page" }];
  }
  if (expect.error ? errors.some((error) => error.includes(text)) : errors.length === 0) return [];
  return [{ ...unmet, actual: errors.length === 0 ? "none" : show([...new Set(errors)].join("; ")) }];
}
