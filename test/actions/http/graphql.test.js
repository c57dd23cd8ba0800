import { buildSchema, graphql } from "graphql";
import { expect, test } from "vitest";
import { listen, runActions } from "../suite.js";

const schema = buildSchema("type Query { shop: String, secret: String }");
const rootValue = {
  shop: () => "open",
  secret() {
    throw Object.assign(new Error("not yours"), { extensions: { code: "FORBIDDEN" } });
  },
};
const DENIED = 'fail: expected no GraphQL error, got "not yours (FORBIDDEN)"';
const query = "{ shop secret }";
const persistedQuery = { version: 1, sha256Hash: "abc" };

// biome-ignore format: a table
const rows = {
  data: [{ body: { query: "{ shop }" } }, { json: { data: { shop: "open" } } }, "pass"],
  "data and an error": [{ body: { query } }, { json: { data: { shop: "open" } } }, DENIED],
  "asked for": [{ body: { query } }, { error: true }, "pass"],
  "asked for by its code": [{ body: { query } }, { error: "FORBIDDEN" }, "pass"],
  "asked for, with a 400": [{ body: { query: "{ shpo }" } }, { error: "Cannot query field" }, "pass"],
  "another error": [{ body: { query } }, { error: "gone" }, 'fail: expected a GraphQL error with "gone", got "not yours (FORBIDDEN)"'],
  "no error": [{ body: { query: "{ shop }" } }, { error: true }, "fail: expected a GraphQL error, got none"],
  "named, after a comment": [{ body: { query: "# hello\nquery Mine { secret }" } }, undefined, DENIED],
  "as text": [{ body: JSON.stringify({ query }) }, undefined, DENIED],
  "from a file": [{ bodyFile: "query.json" }, undefined, DENIED],
  "a batch": [{ body: [{ query: "{ shop }" }, { query }] }, undefined, DENIED],
  GET: [{ path: `/api?${new URLSearchParams({ query })}` }, undefined, DENIED],
  persisted: [{ body: { extensions: { persistedQuery } } }, undefined, DENIED],
  "persisted, by GET": [{ path: `/api?${new URLSearchParams({ extensions: JSON.stringify({ persistedQuery }) })}` }, undefined, DENIED],
  "by id": [{ path: "/graphql", body: { id: "abc" } }, undefined, DENIED],
  "a bare document": [{ body: query, headers: { "content-type": "application/graphql" } }, undefined, DENIED],
  "a form": [{ form: { query } }, undefined, DENIED],
  "an upload": [{ multipart: { operations: JSON.stringify({ query }) } }, undefined, DENIED],
  "an error after the data": [{ path: "/events", body: { query } }, { contains: "open" }, DENIED],
  "a page in its place": [{ path: "/page", body: { query } }, undefined, "fail: expected a GraphQL reply, got an HTML page"],
  "a page that is asked for": [{ path: "/page", body: { query } }, { contains: "html" }, "pass"],
  "a search": [{ body: { query: "query about shoes" } }, { returns: "errors" }, "pass"],
  "another language": [{ path: `/api?${new URLSearchParams({ query: '{job="api"}' })}` }, { returns: "errors" }, "pass"],
  "an id elsewhere": [{ body: { id: "abc", documentId: 7 } }, { returns: "errors" }, "pass"],
  "asked of a search": [{ body: { query: "shoes" } }, { error: true }, "error: expected a GraphQL error, got a request that is not GraphQL"],
};

test("errors fail a request that sent GraphQL, and no other", async () => {
  const server = await listen(async (request, response) => {
    const sent = (await request.toArray()).join("");
    if (request.url === "/page") return response.end("<!doctype html>");
    const asked = /^\[?\{"/.test(sent) ? JSON.parse(sent) : {};
    const answer = ({ query: source = "" }) =>
      graphql({ schema, rootValue, source: source.includes("{") ? source : query });
    const result = Array.isArray(asked) ? await Promise.all(asked.map(answer)) : await answer(asked);
    if (request.url !== "/events")
      return response.writeHead(result.errors && !result.data ? 400 : 200).end(JSON.stringify(result));
    response.writeHead(200, { "content-type": "text/event-stream" }).write('data: {"data":{"shop":"open"}}\n\n');
    setTimeout(() => response.end(`data: ${JSON.stringify({ incremental: [result] })}\n\n`), 100);
  });
  const each = (pick) => Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, pick(row)]));
  const { told } = await runActions(
    each(([{ path = "/api", ...invoke }, wanted]) => ({
      invoke: { http: server.url + path, ...invoke },
      expect: wanted,
    })),
    { files: { "query.json": JSON.stringify({ query }) } },
  );
  expect(told).toEqual(each((row) => row[2]));
});

const NO_REPLY = "fail: expected a GraphQL reply, got a body with neither `data` nor `errors`";
const [JSON_TYPE, SSE] = ["application/json", "text/event-stream"];

// The type and body of a 200; the request's own keys; `expect`; the outcome.
// biome-ignore format: a table
const answers = {
  text: ["text/plain", "OK", {}, undefined, NO_REPLY],
  nothing: [JSON_TYPE, "", {}, { status: 200 }, NO_REPLY],
  "other JSON": [JSON_TYPE, '{"message":"log in"}', {}, { headers: { "content-type": JSON_TYPE }, not: { contains: "secret" } }, NO_REPLY],
  "half a reply": [JSON_TYPE, '{"data":{"shop":', {}, undefined, NO_REPLY],
  "an empty list of errors": [JSON_TYPE, '{"errors":[]}', {}, undefined, NO_REPLY],
  "an empty batch": [JSON_TYPE, "[]", {}, undefined, NO_REPLY],
  "half a batch": [JSON_TYPE, '[{"data":{}},{}]', {}, undefined, NO_REPLY],
  "in place of an error": [JSON_TYPE, "no", {}, { error: true }, NO_REPLY],
  "a stream of other things": [SSE, "data: ping\n\n", {}, undefined, NO_REPLY],
  "null data": [JSON_TYPE, '{"data":null}', {}, undefined, "pass"],
  "a batch": [JSON_TYPE, '[{"data":{}},{"id":"1","payload":{"data":{}}}]', {}, undefined, "pass"],
  "a stream with a reply": [SSE, 'data: {"data":{}}\n\nevent: complete\ndata:\n\n', {}, undefined, "pass"],
  "a subscription with nothing to tell": [SSE, "event: complete\ndata:\n\n", { body: { query: "subscription { a }" } }, undefined, "pass"],
  "other JSON that is asked for": [JSON_TYPE, '{"id":7}', {}, { returns: "id" }, "pass"],
  "a stream that is asked for": [SSE, "data: ping\n\n", { stream: false }, { contains: "ping" }, "pass"],
  "a preflight": [JSON_TYPE, "", { method: "OPTIONS" }, undefined, "pass"],
};

test("a success that is no GraphQL reply fails, unless `expect` says what is in it", async () => {
  const server = await listen(({ url }, response) => {
    const [type, body] = answers[decodeURIComponent(url.slice(1))];
    response.setHeader("content-type", type).end(body);
  });
  const each = (pick) => Object.fromEntries(Object.entries(answers).map(([name, row]) => [name, pick(row, name)]));
  const { told } = await runActions(
    each(([, , invoke, wanted], name) => ({
      invoke: { http: `${server.url}/${encodeURIComponent(name)}`, body: { query }, ...invoke },
      expect: wanted,
    })),
  );
  expect(told).toEqual(each((row) => row[4]));
});
