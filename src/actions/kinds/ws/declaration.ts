import * as z from "zod/mini";
import { isMap } from "../../../manifest/field.js";
import type { Findings } from "../../../manifest/loader/findings.js";
import { about, maybe, text, textMap, textOrTexts } from "../../../manifest/schema/scalars.js";
import { liveName, sketchTarget } from "../../../manifest/target.js";
import { keysAt, type PlacedMap, select, selectTexts } from "../../../manifest/walk.js";
import { auditHeaders, http, listen, TOKEN } from "../http/declaration.js";
import type { CallKind } from "../kind.js";

/** The key of an item of `send` that is no message, but waits for one. */
export const AWAIT = "$await";

const schema = z.strictObject({
  ws: about("TARGET[:CONTAINER_PORT]/path, :PORT/path or a ws(s) URL.", text),
  send: maybe(
    "Messages: text as it is, anything else as JSON. { $await: TEXT } waits for a message that holds the text.",
    z.array(z.unknown()),
  ),
  headers: maybe("Headers of the handshake.", textMap),
  protocols: maybe("The subprotocols to offer.", textOrTexts),
  listen,
});

export type WsInvoke = z.infer<typeof schema>;

export const ws = {
  key: "ws" as const,
  noun: "a WebSocket",
  schema,
  schemaId: "ws",
  expects: {
    ...http.expects,
    close: maybe("WebSocket: the code with which the server closes.", z.int().check(z.minimum(1000), z.maximum(4999))),
  },
  endingKey: "close",
  defaultTimeoutSeconds: 30,
  targetKey: "ws",
  describe: (invoke) => invoke.ws,
  auditCall: auditSocket,
} satisfies CallKind<WsInvoke>;

function auditSocket(placed: PlacedMap, findings: Findings): void {
  const { value: invoke, at } = placed;
  auditHeaders(placed, findings);
  for (const name of keysAt(invoke, "headers").filter((each) => each.toLowerCase() === "sec-websocket-protocol")) {
    findings.error("conflict", [...at, "headers", name], "write it as `protocols`, beside `ws`");
  }
  for (const protocol of ["protocols", "protocols.*"].flatMap((pattern) => selectTexts(invoke, pattern, at))) {
    if (!TOKEN.test(protocol.value))
      findings.error("invalid_value", protocol.at, "must be one word, or a list of words");
  }
  for (const { value: item, at: place } of select(invoke, "send.*", at)) {
    if (!isMap(item) || !(AWAIT in item) || (typeof item[AWAIT] === "string" && Object.keys(item).length === 1))
      continue;
    findings.error("invalid_value", [...place, AWAIT], "takes text, and stands alone in its item");
  }
  const target = typeof invoke.ws === "string" ? sketchTarget(invoke.ws) : undefined;
  if (!target || target.kind === "dynamic") return;
  if (target.method)
    findings.error("invalid_value", [...at, "ws"], `a WebSocket has no method; remove ${target.method}`);
  if (target.kind === "named" && liveName(target.name)) {
    findings.warn(
      "conflict",
      [...at, "ws"],
      "the live stack takes only GET and HEAD, so this WebSocket fails unopened",
    );
  }
}
