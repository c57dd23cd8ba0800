import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request, type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { RunContext } from "../../../context.js";
import { messageOf } from "../../../errors.js";
import type { UsedPath } from "../../../isolation/foreign.js";
import { noteRefusal } from "../../guard.js";
import { engineOf } from "../connection.js";
import { EngineError } from "../engine/errors.js";
import { liveDataPaths } from "../live/find.js";
import { Call, type Passage } from "./call.js";
import { ImageWork } from "./image-work.js";
import { probeSight } from "./mounts.js";
import { inCopy } from "./names.js";
import { Owners } from "./owners.js";
import { Refused } from "./policy.js";
import { admit } from "./routes.js";
import type { Setting } from "./setting.js";
import { headOf, readHead, splice } from "./tunnel.js";

/** The calls after which the connection stops being HTTP/1. */
const HIJACKING = /\/(attach|attach\/ws|exec\/[^/]+\/start|session|grpc)(\?|$)/;
const BY_TAGS = /^(POST \/(build|commit|images\/.*)|DELETE \/images\/.*|GET \/images\/(.*\/)?get)$/s;
const HOP_HEADERS = ["connection", "keep-alive", "upgrade", "http2-settings", "expect"];
const TAIL_BYTES = 16 * 1024;
/** Registry credentials and build arguments travel in headers and the URL. The engine takes this much. */
const maxHeaderSize = 1024 * 1024;

/** Carries the calls that `admit` lets pass to the engine, and their answers back. */
export class EngineProxy {
  private readonly server = createServer({
    maxHeaderSize,
    requestTimeout: 0,
    keepAliveTimeout: 0,
    requireHostHeader: false,
  });
  private readonly agent = new Agent({ keepAlive: true });
  private readonly pending = new Set<Promise<unknown>>();
  private readonly dialled = new Set<Duplex>();
  private opening: Promise<Setting> | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly options: Pick<Setting, "socket" | "syncPorts">,
  ) {
    this.server.on("request", (incoming, response) => {
      this.track(this.forward(incoming, response).catch((error) => this.fail(response, error)));
    });
    this.server.on("upgrade", (incoming, client, rest) => {
      client.on("error", () => {}).unshift(rest);
      this.upgrade(incoming, client).catch((error) => {
        const { status, body } = this.answerTo(error);
        const headers = {
          "content-type": "application/json",
          "content-length": `${Buffer.byteLength(body)}`,
          connection: "close",
        };
        client.resume().end(headOf(`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, headers) + body);
      });
    });
  }

  accept(client: Duplex): void {
    this.server.emit("connection", client);
  }

  async close(): Promise<void> {
    for (const connection of this.dialled) connection.destroy();
    await Promise.allSettled(this.pending);
  }

  private setting(): Promise<Setting> {
    const { context, options } = this;
    this.opening ??= engineOf(context).then((engine) => {
      let data: Promise<UsedPath[]> | undefined;
      let sight: Promise<boolean> | undefined;
      let routers: ReturnType<Setting["routers"]> | undefined;
      const setting: Setting = {
        ...options,
        context,
        engine,
        owners: new Owners(context, engine),
        images: new ImageWork(engine, context.place.slot, (tag) => inCopy(context, "images", tag)),
        // Found once, before a container of the run can have written to a folder and made it look like data.
        liveData: () => (data ??= liveDataPaths(context)),
        engineSeesGuard: () => (sight ??= probeSight(setting)),
        routers: () =>
          (routers ??= import("../../../egress/host-names/commands.js").then(
            (it) => new it.CommandRouters(context, engine),
          )),
      };
      this.agent.createConnection = () => Object.assign(this.dial(setting), { allowHalfOpen: false });
      return setting;
    });
    return this.opening;
  }

  private dial({ engine }: Setting): Duplex {
    const connection = engine.endpoint.dial();
    this.dialled.add(connection);
    return connection.on("error", () => {}).on("close", () => this.dialled.delete(connection));
  }

  private track(work: Promise<unknown>): void {
    this.pending.add(work);
    void work.finally(() => this.pending.delete(work));
  }

  private async forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const call = new Call(incoming.method ?? "", incoming.url ?? "", incoming);
    const setting = await this.setting();
    const carry = async (): Promise<void> => this.carry(call, await admit(call, setting), incoming, response);
    await (BY_TAGS.test(`${call.method} ${call.path}`) ? setting.images.during(carry) : carry());
  }

  private async carry(
    call: Call,
    passage: Passage,
    incoming: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    if (passage.answer === null) return void response.writeHead(204).end();
    if (Buffer.isBuffer(passage.answer)) return void response.writeHead(200).end(passage.answer);
    if (passage.answer) return send(response, 200, JSON.stringify(passage.answer));

    const body = call.rewritten;
    const headers = headersFor(incoming);
    if (body !== undefined) {
      delete headers["transfer-encoding"];
      headers["content-length"] = String(Buffer.byteLength(body));
    }
    const outgoing = request({ agent: this.agent, method: call.method, path: call.url, headers, maxHeaderSize });
    outgoing.on("error", () => {});
    // A client that leaves cancels its call, as it would on the engine's own socket.
    const cancel = (): unknown => response.writableFinished || outgoing.destroy();
    if (response.closed) cancel();
    response.on("close", cancel);
    if (body !== undefined) outgoing.end(body);
    else call.body.on("error", () => outgoing.destroy()).pipe(outgoing);
    if (headers["transfer-encoding"] && body === undefined) outgoing.flushHeaders();
    const [answer] = await once(outgoing, "response");
    await passBack(answer, response, passage);
  }

  private async upgrade(incoming: IncomingMessage, client: Duplex): Promise<void> {
    const { method = "", url = "" } = incoming;
    if (!HIJACKING.test(url)) {
      // Some clients offer HTTP/2 with every call. The engine ignores that, so the call is read again without it.
      client.unshift(Buffer.from(headOf(`${method} ${url} HTTP/1.1`, headersFor(incoming)), "latin1"));
      return this.accept(client);
    }
    const call = new Call(method, url, incoming);
    const setting = await this.setting();
    const { after } = await admit(call, setting);
    const engine = this.dial(setting);
    client.on("close", () => engine.destroy());
    // With `close`, a connection that the engine does not take over carries no second call past the rules.
    // It has a line of its own, since Podman compares the first as a whole.
    const headers = { ...incoming.headersDistinct, connection: ["Upgrade", "close"] };
    engine.write(headOf(`${call.method} ${call.url} HTTP/1.1`, headers), "latin1");
    const isBuildKit = call.path === "/grpc";
    if (!isBuildKit) client.pipe(engine);
    const head = await readHead(engine);
    await after?.({ ok: true, tail: "" });
    client.write(head);
    if (!isBuildKit || !head.toString().startsWith("HTTP/1.1 101")) return splice(engine, client);
    const { relayBuildKit } = await import("./buildkit.js");
    relayBuildKit(client, engine, setting.images, (work) => this.track(work));
  }

  private fail(response: ServerResponse, error: unknown): void {
    const { status, body } = this.answerTo(error);
    if (response.headersSent) response.destroy();
    else send(response, status, body);
  }

  private answerTo(error: unknown): { status: number; body: string } {
    const body = `${JSON.stringify({ message: messageOf(error) })}\n`;
    if (!(error instanceof Refused)) return { status: error instanceof EngineError ? error.status : 500, body };
    noteRefusal(this.context, error.message);
    return { status: 403, body };
  }
}

async function passBack(
  answer: IncomingMessage,
  response: ServerResponse,
  { edit, hold, after }: Passage,
): Promise<void> {
  const { statusCode: status = 500 } = answer;
  const ok = status < 400;
  const { connection, "keep-alive": _, "transfer-encoding": chunked, ...headers } = answer.headers;
  const isWhole = "content-length" in headers || status === 204 || status === 304;
  if ((edit && ok) || ((after || hold) && isWhole)) {
    const text = (await buffer(answer)).toString();
    await hold?.(Buffer.from(text));
    await after?.({ ok, tail: text });
    const body = edit && ok ? edit(text) : text;
    return void response.writeHead(status, { ...headers, "content-length": Buffer.byteLength(body) }).end(body);
  }
  // Output that the engine sends raw, until it closes the connection, has to stay so.
  if (!chunked && !isWhole) response.useChunkedEncodingByDefault = false;
  // `wait`, `events` and `logs` say by their headers alone that they have begun.
  response.writeHead(status, headers);
  if (!isWhole) response.flushHeaders();
  let tail = Buffer.alloc(0);
  async function* watched(): AsyncGenerator<Buffer> {
    for await (const chunk of answer) {
      if (after) tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
      await hold?.(chunk);
      yield chunk;
    }
  }
  await pipeline(watched, response, { end: false });
  await after?.({ ok, tail: tail.toString() });
  response.end();
}

function headersFor({ headers }: IncomingMessage): IncomingMessage["headers"] {
  const passed = Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.includes(name)));
  // The engine would take parameters from such a body, over those of the URL.
  if (/x-www-form-urlencoded/i.test(headers["content-type"] ?? "")) delete passed["content-type"];
  return passed;
}

function send(response: ServerResponse, status: number, body: string): void {
  response
    .writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(body) })
    .end(body);
}
