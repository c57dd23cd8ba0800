import type { Transform } from "node:stream";
import { finished } from "node:stream/promises";
import type { Deadline } from "../../deadline.js";
import type { Output } from "../../output/output.js";
import type { HttpClient, HttpRequest } from "./client.js";
import type { Headers } from "./reply.js";
import { unanswered } from "./unanswered.js";

export interface Head {
  status: number;
  headers: Headers;
}

/** Makes one hop and reads its body to the end, decompressed. */
export async function receive(http: HttpClient, request: HttpRequest, into: Output, deadline: Deadline): Promise<Head> {
  let head: Head = { status: 0, headers: {} };
  let decoder: Transform | undefined;
  await http.send(request, {
    onStart: (flow) => deadline.onOver((reason) => flow.abort(reason)),
    onHead(status, headers, flow) {
      head = { status, headers };
      decoder = headers["content-encoding"] ? decoderFor(String(headers["content-encoding"])) : undefined;
      if (!decoder) return;
      decoder.on("data", (chunk: Buffer) => into.push(chunk));
      decoder.on("drain", () => flow.resume()).on("error", (error) => flow.abort(error));
      deadline.onOver((reason) => decoder?.destroy(reason));
    },
    onData(chunk, flow) {
      if (!decoder) into.push(chunk);
      else if (!decoder.write(chunk)) flow.pause();
    },
  });
  if (decoder) await finished(decoder.end()).catch((error: unknown) => Promise.reject(unanswered(error, request.url)));
  return head;
}

function decoderFor(encoding: string): Transform | undefined {
  const zlib = process.getBuiltinModule("node:zlib");
  // The answer to HEAD names an encoding and has no body, which must not read as a truncated one.
  if (/^br$/i.test(encoding))
    return zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  if (!/^(gzip|deflate)$/i.test(encoding)) return undefined;
  return zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH, chunkSize: 64 * 1024 });
}
