import { PassThrough } from "node:stream";
import type { Deadline } from "../../deadline.js";
import type { Output } from "../../output/output.js";
import type { HttpClient } from "./client.js";
import { type Decoder, decode, decodersFor } from "./decode.js";
import type { Flow } from "./pool.js";
import type { Head } from "./reply.js";
import type { HttpRequest } from "./request.js";
import { unanswered } from "./unanswered.js";

/** A response whose head has come. */
export interface Incoming extends Head {
  /** As much as has come, decoded. */
  body: Output;
  ended: Promise<void>;
  /** Drops the connection, unless the body has ended. */
  stop(): void;
}

/** Makes one hop. */
export function receive(http: HttpClient, request: HttpRequest, body: Output, deadline: Deadline): Promise<Incoming> {
  return new Promise((resolve, reject) => {
    let encoded: PassThrough | undefined;
    let isStopped = false;
    const sending: Promise<void> = http.send(request, {
      onStart: (flow) => deadline.onOver((reason) => flow.abort(reason)),
      onHead(status, headers, flow) {
        const decoders = decodersFor(`${headers["content-encoding"] ?? ""}`, `${headers["content-type"] ?? ""}`);
        const stop = (): void => {
          isStopped = true;
          flow.abort(new Error("the rest of the response is not wanted"));
        };
        const ended = decoders.length === 0 ? sending : decodeAll(decoders, flow);
        // It may break before anyone waits for it.
        ended.catch(() => {});
        resolve({ status, headers, body, ended, stop });
      },
      onData(chunk, flow) {
        if (isStopped) return;
        if (!encoded) body.push(chunk);
        else if (!encoded.write(chunk)) flow.pause();
      },
    });
    sending.catch(reject);

    async function decodeAll(decoders: Decoder[], flow: Flow): Promise<void> {
      const source = new PassThrough().on("drain", flow.resume);
      encoded = source;
      const end = (): unknown => source.end();
      sending.then(end, end);
      try {
        for await (const chunk of decoders.reduce<AsyncIterable<Buffer>>(decode, source)) {
          deadline.throwIfOver();
          if (isStopped) return;
          body.push(chunk);
        }
      } catch (error) {
        flow.abort(error as Error);
        throw unanswered(error, request.url);
      }
      return sending;
    }
  });
}
