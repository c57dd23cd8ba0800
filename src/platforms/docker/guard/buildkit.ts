import {
  type ClientHttp2Session,
  connect,
  constants,
  createServer,
  type IncomingHttpHeaders,
  type ServerHttp2Stream,
} from "node:http2";
import { type Duplex, Readable } from "node:stream";
import { messageOf } from "../../../errors.js";
import type { ImageOutcome, ImageWork } from "./image-work.js";
import { fields, text, textMap } from "./protobuf.js";

const SOLVE = "/moby.buildkit.v1.Control/Solve";
const PRUNE = "/moby.buildkit.v1.Control/Prune";
/** A gRPC message starts with a flag for compression and its length. */
const PREFIX_BYTES = 5;
const GRPC_INTERNAL = 13;
/** In megabytes. Node's 10 is less than one message may be. */
const LIMITS = { maxSessionMemory: 256 };

/** Relays BuildKit's gRPC between two connections that were upgraded to HTTP/2. A build's tags are only in here. */
export function relayBuildKit(
  client: Duplex,
  engine: Duplex,
  images: ImageWork,
  track: (work: Promise<unknown>) => void,
): void {
  const upstream = connect("http://docker", { ...LIMITS, createConnection: () => engine });
  const server = createServer(LIMITS);
  let noted: Promise<unknown> = Promise.resolve();
  upstream.on("error", () => {}).on("close", () => client.destroy());
  client.on("close", () => upstream.destroy());
  server.on("stream", (stream: ServerHttp2Stream, headers: IncomingHttpHeaders) => {
    stream.on("error", () => {});
    const fail = (error: unknown): void =>
      finish(stream, { "grpc-status": `${GRPC_INTERNAL}`, "grpc-message": encodeURIComponent(messageOf(error)) });
    const path = headers[":path"];
    // The build cache is everybody's.
    if (path === PRUNE) finish(stream.resume(), { "grpc-status": "0" });
    else if (path === SOLVE) {
      const request = readAll(stream);
      const noting = request.then((frame) => noteTags(messageIn(frame), images));
      noted = Promise.allSettled([noted, noting]);
      track(images.during(() => solve(stream, headers, upstream, request, noting)).catch(fail));
    } else {
      noted.then(() => relay(stream, headers, upstream)).then(({ trailers }) => finish(stream, trailers), fail);
    }
  });
  server.emit("connection", client);
}

type Settle = ((outcome: ImageOutcome) => Promise<void>) | undefined;

async function noteTags(request: Buffer, images: ImageWork): Promise<Settle> {
  const exporters = exportersOf(request).filter(({ type }) => type === "moby" || type === "image");
  await images.reinstate();
  const tags = exporters.flatMap(({ attributes }) => attributes.get("name")?.split(",") ?? []).filter(Boolean);
  return exporters.length > 0 ? images.begin(tags) : undefined;
}

async function solve(
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
  upstream: ClientHttp2Session,
  reading: Promise<Buffer>,
  noting: Promise<Settle>,
): Promise<void> {
  const request = await reading;
  // A build with no frontend (6) and no definition (2), as buildx sends, does nothing until the client's next calls,
  // which wait for the notes. It cannot wait itself: BuildKit fails a call whose build has not come within 3 s.
  const isDriven = text(messageIn(request), 6) === "" && fields(messageIn(request), 2).length === 0;
  if (!isDriven) await noting;
  const [settle, { trailers, answer }] = await Promise.all([noting, relay(stream, headers, upstream, request)]);
  await settle?.(outcomeOf(trailers, answer));
  finish(stream, trailers);
}

/** The stream stays open for the answer. */
async function readAll(stream: ServerHttp2Stream): Promise<Buffer> {
  return Buffer.concat(await Readable.from(stream.iterator({ destroyOnReturn: false })).toArray());
}

/** Passes one call on, all but its trailers. Given the `request`, it keeps a copy of the answer. Rejects if cut off. */
function relay(
  stream: ServerHttp2Stream,
  headers: IncomingHttpHeaders,
  upstream: ClientHttp2Session,
  request?: Buffer,
): Promise<{ trailers: IncomingHttpHeaders; answer: Buffer }> {
  return new Promise((resolve, reject) => {
    if (stream.closed) throw new Error("the client has gone");
    const call = upstream.request(headers);
    const chunks: Buffer[] = [];
    let trailers: IncomingHttpHeaders | undefined;
    const broken = (): void => reject(new Error("the engine broke off the call"));
    // Node can report the end of an answer a tick before its trailers.
    const ended = (): unknown =>
      setImmediate(() => (trailers ? resolve({ trailers, answer: Buffer.concat(chunks) }) : broken()));
    call.on("response", ({ ":status": status, ...rest }) => {
      // An answer without a message has its trailers for headers.
      if ("grpc-status" in rest) trailers = rest;
      else if (!stream.closed && !stream.headersSent) {
        stream.respond({ ":status": status, ...rest }, { waitForTrailers: true });
      }
      if (request) call.on("data", (chunk: Buffer) => chunks.push(chunk));
      call.pipe(stream, { end: false });
    });
    call.on("trailers", (sent) => {
      trailers = sent;
    });
    call.on("end", ended).on("close", ended).on("error", ended);
    stream.on("close", () => {
      call.resume().close(constants.NGHTTP2_CANCEL);
      ended();
    });
    if (request) call.end(request);
    else stream.pipe(call);
  });
}

function finish(stream: ServerHttp2Stream, trailers: IncomingHttpHeaders): void {
  if (stream.closed || stream.destroyed) return;
  if (stream.headersSent) stream.once("wantTrailers", () => stream.destroyed || stream.sendTrailers(trailers)).end();
  else stream.respond({ ":status": 200, "content-type": "application/grpc", ...trailers }, { endStream: true });
}

/** Field numbers are those of SolveRequest in BuildKit's control.proto, where 3 and 4 are the older, single exporter. */
function exportersOf(request: Buffer): { type: string; attributes: Map<string, string> }[] {
  return [
    { type: text(request, 3), attributes: textMap(request, 4) },
    ...fields(request, 13).map((exporter) => ({ type: text(exporter, 1), attributes: textMap(exporter, 2) })),
  ];
}

function outcomeOf(trailers: IncomingHttpHeaders, answer: Buffer): ImageOutcome {
  if (trailers["grpc-status"] !== "0") return { ok: false };
  const told = textMap(messageIn(answer), 1);
  return {
    ok: true,
    ids: ["containerimage.digest", "containerimage.config.digest"].flatMap((key) => told.get(key) || []),
  };
}

function messageIn(frame: Buffer): Buffer {
  if (frame[0] === 1) throw new Error("testenv cannot read a compressed call to BuildKit");
  return frame.subarray(PREFIX_BYTES);
}
