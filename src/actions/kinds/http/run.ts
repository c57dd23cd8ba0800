import { Failure } from "../../../errors.js";
import { renderText } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import { type Deadline, withDeadline } from "../../deadline.js";
import { NoAnswer } from "../../errors.js";
import { Output } from "../../output/output.js";
import { parseJson, type Reply } from "../../reply.js";
import { throwIfNoLiveStack } from "../../targets.js";
import { bodyOf } from "./body.js";
import { HttpClient } from "./client.js";
import { Cookies } from "./cookies.js";
import type { HttpInvoke } from "./declaration.js";
import { errorsIn, type GraphqlErrors, isReply, needsReply, type Operation, operationOf } from "./graphql.js";
import { locationOf, redirected } from "./redirect.js";
import { HttpReply } from "./reply.js";
import { type HttpRequest, requestTo } from "./request.js";
import { type Incoming, receive } from "./response.js";
import { type Format, formatOf, GRACE_MS } from "./stream/format.js";

const MOST_REDIRECTS = 20;

export async function run(invoke: HttpInvoke, active: ActiveCall): Promise<Reply> {
  const { caller } = active;
  const request = await prepare(invoke, active);
  const operation = await operationOf(request, invoke.multipart?.operations);
  try {
    // Before the deadline starts, so that our own set-up does not count against the server.
    await caller.client(HttpClient).prepare(request.url);
    const answer = await withDeadline(caller.context.signal, active.timeoutMs, async (deadline) => {
      const { incoming, startedAt } = await follow(request, invoke.followRedirects === true, active, deadline);
      const format = await streamOrEnd(incoming, invoke, operation, deadline);
      const mustReply = operation !== undefined && incoming.status < 300 && needsReply(request, active.call);
      if (format) return { incoming, startedAt, format, operation, mustReply, deadline };
      const durationMs = performance.now() - startedAt;
      return new HttpReply(incoming, incoming.body, durationMs, { errors: operation && errorsOf(incoming, mustReply) });
    });
    // A stream keeps to the deadline itself, since what it sent until then is still judged.
    return answer instanceof HttpReply ? answer : await (await import("./stream/read.js")).read(answer, invoke, active);
  } catch (error) {
    const nobody = error instanceof NoAnswer && error.kind === "unreachable";
    if (nobody && request.access === "read") await throwIfNoLiveStack(caller, request.url);
    throw error;
  }
}

async function prepare(invoke: HttpInvoke, active: ActiveCall): Promise<HttpRequest> {
  const { caller, values } = active;
  const request = await requestTo(invoke.http, invoke.headers, active);
  const body = await bodyOf(invoke, values.scope, caller.context.place.workdir, request.headers["content-type"]);
  if (body) request.headers["content-type"] = body.type;
  const stated = invoke.method ? renderText(invoke.method, values.scope).toUpperCase() : request.method;
  return { ...request, method: stated || (body ? "POST" : "GET"), body: body?.content };
}

/** The response of the last hop. `startedAt` leaves out our own time between hops. */
async function follow(
  first: HttpRequest,
  redirects: boolean,
  active: ActiveCall,
  deadline: Deadline,
): Promise<{ incoming: Incoming; startedAt: number }> {
  const { caller, needles } = active;
  const cookies = new Cookies(active, first);
  let spentMs = 0;
  let last = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const [sent, body] = [cookies.addTo(last), new Output(caller.context, { needles, digest: false })];
    const started = performance.now();
    const incoming = await receive(caller.client(HttpClient), sent, body, deadline);
    spentMs += performance.now() - started;
    if (incoming.headers["set-cookie"]) await cookies.store(last, incoming);
    const location = redirects ? locationOf(incoming) : undefined;
    if (location === undefined) return { incoming, startedAt: performance.now() - spentMs };
    // Its body is of no use, and may be broken or endless. A short one has ended by now, and keeps its connection.
    await new Promise(setImmediate);
    incoming.stop();
    last = await redirected(caller, { first, last }, incoming.status, location);
  }
  throw new Failure(`${first.url.pathname} redirects more than ${MOST_REDIRECTS} times`);
}

/** The format of a body that is to be read as a stream. Any other has ended when this resolves. */
async function streamOrEnd(
  { headers, ended }: Incoming,
  invoke: HttpInvoke,
  operation: Operation | undefined,
  deadline: Deadline,
): Promise<Format | undefined> {
  const format = formatOf(`${headers["content-type"]}`, operation) ?? (invoke.stream ? "lines" : undefined);
  if (format) return format;
  if (invoke.stream === false || operation || headers["content-length"]) return ended.then(() => undefined);
  // Most chunked bodies are ordinary ones, and end at once.
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Format | undefined>((resolve, reject) => {
    timer = setTimeout(resolve, Math.min(GRACE_MS, deadline.leftMs / 2, (invoke.listen ?? 1) * 1000), "text");
    ended.then(() => resolve(undefined), reject);
  }).finally(() => clearTimeout(timer));
}

function errorsOf({ status, body }: Incoming, mustReply: boolean): GraphqlErrors {
  if (!body.isWhole) return "unread";
  // As a proxy sends for a path that it takes for the frontend's.
  if (status < 300 && /^\s*</.test(body.text ?? "")) return "page";
  const { value } = parseJson(body.text);
  const errors = errorsIn(value);
  return mustReply && errors.length === 0 && !isReply(value) ? "other" : errors;
}
