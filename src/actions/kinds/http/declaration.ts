import * as z from "zod/mini";
import { type Findings, listed } from "../../../manifest/loader/findings.js";
import { about, maybe, seconds, text, textMap } from "../../../manifest/schema/scalars.js";
import { liveName, sketchTarget } from "../../../manifest/target.js";
import { keysAt, type PlacedMap } from "../../../manifest/walk.js";
import type { CallKind } from "../kind.js";
import { mcp } from "../mcp/declaration.js";

const BODIES = ["body", "bodyFile", "form", "multipart"];
export const TOKEN = /^[\w!#$%&'*+.^`|~{}-]+$/;

export const listen = maybe("Read a stream for this many seconds, and judge that as all of it.", seconds);

const filePart = z.strictObject({
  file: about("The file to upload, relative to {workdir}.", text),
  filename: maybe("The name to send. Default: the file's own.", text),
  contentType: maybe("The part's content type.", text),
});

const schema = z.strictObject({
  http: about("[METHOD ]TARGET[:CONTAINER_PORT]/path, :PORT/path or a URL.", text),
  method: maybe("Default: GET, or POST when there is a body.", text),
  headers: maybe("Request headers.", textMap),
  body: maybe("Text is sent as it is, anything else as JSON.", z.unknown()),
  bodyFile: maybe("A file to send as the body, relative to {workdir}.", text),
  form: maybe("Fields to send URL-encoded.", textMap),
  multipart: maybe(
    "Fields and files to send as multipart/form-data.",
    z.record(z.string(), z.union([z.string(), filePart])),
  ),
  followRedirects: maybe("Default: false.", z.boolean()),
  stream: maybe("True: any body is a stream of lines. False: read to the end. Default: by its type.", z.boolean()),
  listen,
});

const statuses = [
  z.int().check(z.minimum(100), z.maximum(599)),
  z.string().check(z.regex(/^[1-5](\d\d|xx)$/, "must be a status such as 404, or a class such as 4xx")),
] as const;

export type HttpInvoke = z.infer<typeof schema>;

export const http = {
  key: "http" as const,
  noun: "an HTTP request",
  schema,
  schemaId: "http",
  expects: {
    status: maybe(
      "The HTTP status, a class such as 4xx, or a list of those that will do. Default: 2xx, or 101 for a WebSocket.",
      z.union([...statuses, z.array(z.union(statuses)).check(z.minLength(1))]),
    ),
    headers: maybe("Response headers and their values.", textMap),
    error: mcp.expects.error,
  },
  endingKey: "status",
  defaultTimeoutSeconds: 30,
  targetKey: "http",
  describe: (invoke) => invoke.http,
  auditCall: auditRequest,
} satisfies CallKind<HttpInvoke>;

function auditRequest({ value: request, at }: PlacedMap, findings: Findings): void {
  if (typeof request.http !== "string") return;
  const bodies = BODIES.filter((key) => key in request);
  if (bodies[1])
    findings.error("conflict", [...at, bodies[1]], `a request has one body, but this has ${listed(bodies, "and")}`);
  auditHeaders({ value: request, at }, findings);
  if (request.stream === false && "listen" in request) {
    findings.error("conflict", [...at, "listen"], "stops early, but `stream: false` reads to the end; keep one");
  }
  const given =
    typeof request.method === "string" && !request.method.includes("{") ? request.method.toUpperCase() : undefined;
  if (given && !/^[A-Z-]+$/.test(given))
    findings.error("invalid_value", [...at, "method"], "must be a method such as POST");
  const target = sketchTarget(request.http);
  if (!target || target.kind === "dynamic") return;
  if (given && target.method && given !== target.method) {
    findings.error("conflict", [...at, "method"], `is ${given}, but http says ${target.method}; keep one`);
  }
  const method = target.method ?? given ?? (bodies.length > 0 ? "POST" : "GET");
  if (target.kind === "named" && liveName(target.name) && method !== "GET" && method !== "HEAD") {
    findings.warn(
      "conflict",
      [...at, "http"],
      `the live stack takes only GET and HEAD, so this ${method} fails unsent`,
    );
  }
}

export function auditHeaders({ value, at }: PlacedMap, findings: Findings): void {
  for (const name of keysAt(value, "headers")) {
    if (!TOKEN.test(name))
      findings.error("invalid_value", [...at, "headers", name], "is not the name of an HTTP header");
  }
}
