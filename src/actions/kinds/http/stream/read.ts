import { createParser } from "eventsource-parser";
import type { ActiveCall } from "../../../call.js";
import type { Deadline } from "../../../deadline.js";
import { parseJson, type Reply } from "../../../reply.js";
import type { HttpInvoke } from "../declaration.js";
import type { Operation } from "../graphql.js";
import { HttpReply } from "../reply.js";
import type { Incoming } from "../response.js";
import type { Format } from "./format.js";
import { Watch } from "./watch.js";

interface Opened {
  incoming: Incoming;
  format: Format;
  operation: Operation | undefined;
  /** It is a success, which has to hold a GraphQL reply. */
  mustReply: boolean;
  startedAt: number;
  deadline: Deadline;
}

/** Reads a body until `expect` holds, or to its end where that could change the verdict. */
export function read(opened: Opened, invoke: HttpInvoke, active: ActiveCall): Promise<Reply> {
  const { incoming, format, operation, mustReply, startedAt, deadline } = opened;
  const { body, headers } = incoming;
  const splitter = splitterOf(format, (message) => watch.take(message));
  const utf8 = new TextDecoder();
  const watch: Watch = new Watch(active, {
    body,
    startedAt,
    unit: format === "text" ? "text" : "record",
    isGraphql: operation !== undefined,
    mustReply: mustReply && operation === "finite",
    // A query may send an error after its data.
    ends: Boolean(headers["content-length"]) || !(invoke.stream ?? operation !== "finite"),
    listen: invoke.listen,
    stop: incoming.stop,
    reply: (durationMs, read) => new HttpReply(incoming, body, durationMs, read),
    // Later steps may read a JSON document, so half of one is not enough.
    isReady: () => format !== "text" || !`${headers["content-type"]}`.includes("json") || startsWithJsonLine(body.text),
    isInMessage: () =>
      format !== "text" && !(format === "events" ? /\n\r?\n$/ : /\n$/).test(body.text?.slice(-3) ?? ""),
  });
  body.follow((chunk) => {
    if (body.isWhole) splitter.feed(utf8.decode(chunk, { stream: true }));
    watch.check();
  });
  watch.start();
  return watch.until(incoming.ended.then(splitter.end), deadline.leftMs);
}

function splitterOf(format: Format, take: (message: string) => void): { feed(text: string): void; end(): void } {
  if (format === "text") return { feed() {}, end() {} };
  if (format === "events") return { feed: createParser({ onEvent: ({ data }) => take(data) }).feed, end() {} };
  let unfinished = "";
  const feed = (text: string): void => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // json-seq starts each record with the record separator.
      const record = (line.startsWith("\u001e") ? line.slice(1) : line).trim();
      if (format === "parts" ? record.startsWith("{") : record !== "") take(record);
    }
  };
  return { feed, end: () => feed("\n") };
}

function startsWithJsonLine(text = ""): boolean {
  return parseJson(text.slice(0, text.indexOf("\n") + 1)).isJson;
}
