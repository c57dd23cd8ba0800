import type { IncomingMessage } from "node:http";
import { WebSocket } from "ws";
import { isMap } from "../../../manifest/field.js";
import { writeJson } from "../../../manifest/long-number.js";
import { renderBody, renderText, renderValue, type Scope } from "../../../manifest/template.js";
import type { ActiveCall } from "../../call.js";
import { withDeadline } from "../../deadline.js";
import { listOf } from "../../expect/unmet.js";
import { Output, WHOLE_MIB } from "../../output/output.js";
import { unescapeJson } from "../../output/unescape.js";
import type { Reply } from "../../reply.js";
import { HttpClient, headersToSend } from "../http/client.js";
import { Cookies } from "../http/cookies.js";
import { isSubscribing } from "../http/graphql.js";
import { headOf, LENIENT, type Pool } from "../http/pool.js";
import type { Head } from "../http/reply.js";
import { type HttpRequest, requestTo } from "../http/request.js";
import { Watch } from "../http/stream/watch.js";
import { unanswered } from "../http/unanswered.js";
import { AWAIT, type WsInvoke } from "./declaration.js";
import { type Talk, WsReply } from "./reply.js";

/** How long the server gets to answer our closing frame. */
const CLOSE_MS = 1000;

type Item = { send: string } | { awaits: string };

export async function run(invoke: WsInvoke, active: ActiveCall): Promise<Reply> {
  const { caller, values, needles, timeoutMs } = active;
  // The handshake is a GET, but messages can write, so the guard must not take it for one.
  const request = { ...(await requestTo(invoke.ws, invoke.headers, active)), method: "WebSocket" };
  const script = (invoke.send ?? []).map((item) => itemOf(item, values.scope));
  const protocols = listOf(invoke.protocols).map((protocol) => renderText(protocol, values.scope));
  const pool = await caller.client(HttpClient).poolFor(request);
  const cookies = new Cookies(active, request);
  const body = new Output(caller.context, { needles, digest: false });

  const startedAt = performance.now();
  const socket = open(pool, cookies.addTo(request), protocols);
  try {
    const head = await withDeadline(caller.context.signal, timeoutMs, () => handshake(socket, request, body));
    const reply =
      socket.readyState === socket.CONNECTING
        ? new WsReply(head, body, performance.now() - startedAt)
        : await talk(socket, { head, body, script, startedAt, url: request.url, listen: invoke.listen }, active);
    await cookies.store(request, head);
    return reply;
  } finally {
    await hangUp(socket);
  }
}

function itemOf(item: unknown, scope: Scope): Item {
  if (isMap(item) && AWAIT in item) return { awaits: renderText(`${item[AWAIT]}`, scope) };
  return { send: typeof item === "string" ? renderBody(item, scope) : (writeJson(renderValue(item, scope)) ?? "") };
}

function open({ agent, origin }: Pool, request: HttpRequest, protocols: string[]): WebSocket {
  const { pathname, search } = request.url;
  return new WebSocket(origin.origin + pathname + search, protocols, {
    ...LENIENT,
    agent,
    headers: headersToSend(request),
    maxPayload: WHOLE_MIB * 1024 * 1024,
  });
}

/** Resolves with the socket open and paused, or with the body of a refusal read. */
function handshake(socket: WebSocket, { url }: HttpRequest, body: Output): Promise<Head> {
  return new Promise<Head>((resolve, reject) => {
    socket.on("error", reject);
    socket.once("upgrade", (response) => {
      socket.once("open", () => {
        socket.pause();
        resolve(headOf(response));
      });
    });
    socket.once("unexpected-response", (_, response: IncomingMessage) => {
      response.on("data", (chunk: Buffer) => body.push(chunk)).on("error", reject);
      response.on("end", () => resolve(headOf(response)));
    });
  }).catch((error: unknown) => Promise.reject(unanswered(error, url)));
}

interface Opened {
  head: Head;
  body: Output;
  script: Item[];
  startedAt: number;
  url: URL;
  listen: number | undefined;
}

function talk(
  socket: WebSocket,
  { head, body, script, startedAt, url, listen }: Opened,
  active: ActiveCall,
): Promise<Reply> {
  const state: Talk = {};
  let isOver = false;
  const watch = new Watch(active, {
    body,
    startedAt,
    listen,
    unit: "message",
    isGraphql:
      /^graphql-(transport-)?ws$/.test(socket.protocol) ||
      script.some((item) => "send" in item && isSubscribing(item.send)),
    ends: (active.call.expect?.close ?? active.call.also?.close) !== undefined,
    stop() {
      isOver = true;
    },
    reply: (durationMs, read) => new WsReply(head, body, durationMs, read, state),
  });
  const sendNext = (): void => {
    state.awaited = undefined;
    for (let item = script.shift(); item; item = script.shift()) {
      if ("awaits" in item) {
        state.awaited = item.awaits;
        return;
      }
      socket.send(item.send);
    }
    watch.start();
  };
  socket.on("message", (data: Buffer) => {
    if (isOver) return;
    const message = data.toString();
    body.push(Buffer.from(`${message}\n`));
    watch.take(message);
    const { awaited } = state;
    if (awaited !== undefined && (message.includes(awaited) || unescapeJson(message)?.includes(awaited))) sendNext();
    watch.check();
  });
  const ended = new Promise<void>((resolve, reject) => {
    socket.on("error", (error) => reject(unanswered(error, url)));
    socket.on("close", (code, reason) => {
      watch.decide();
      if (!isOver) state.closed = { code, reason: reason.toString() };
      resolve();
    });
  });
  sendNext();
  socket.resume();
  return watch.until(ended, active.timeoutMs - (performance.now() - startedAt));
}

/** A closing frame follows all that was sent, so its answer shows that the server has read it. */
async function hangUp(socket: WebSocket): Promise<void> {
  if (socket.readyState === socket.CLOSED) return;
  const closed = new Promise((resolve) => socket.once("close", resolve));
  const timer = setTimeout(() => socket.terminate(), CLOSE_MS);
  socket.close(1000);
  await closed;
  clearTimeout(timer);
}
