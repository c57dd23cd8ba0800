// The service under test in this folder's tests. It listens on PORT, after START_MS.
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { brotliCompressSync, gzipSync } from "node:zlib";

const counters = new Map();
const waiting = [];
const next = (name) => counters.set(name, (counters.get(name) ?? 0) + 1).get(name);

const routes = {
  // Answers with the query's `body` and `status`. Every other parameter becomes a header.
  "/say": ({ query: { body = "", status = 200, ...headers }, response }) =>
    response.writeHead(Number(status), headers).end(body),
  "/echo": async ({ request, query }) => ({
    method: request.method,
    url: request.url,
    headers: request.headers,
    query,
    body: await text(request),
  }),
  "/next": ({ query }) => ({ n: next(query.name) }),
  "/login": ({ response }) => {
    response.setHeader("set-cookie", ["sid=c00kie-5ecret-1234; Path=/; HttpOnly", "theme=system"]);
    return { token: "t0ken-5ecret-abcdef", pin: 481516, kind: "Bearer", logins: next("login") };
  },
  "/gzip": ({ response }) => response.setHeader("content-encoding", "gzip").end(gzipSync('{"zipped":true}')),
  "/br": ({ response }) => response.setHeader("content-encoding", "br").end(brotliCompressSync('{"zipped":true}')),
  "/loop": ({ response }) => response.writeHead(302, { location: "/loop" }).end(),
  "/quit": ({ response }) => response.end(() => process.exit(1)),
  "/hang": ({ response }) => response,
  "/slow": () => new Promise((resolve) => setTimeout(resolve, 60, {})),
  "/reset": ({ response }) => response.destroy(),
  "/cut": ({ response }) => {
    response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy());
    return response;
  },
  // Answers only once two requests wait.
  "/meet": () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 2) for (const release of waiting.splice(0)) release({});
    }),
  "/big": ({ query, response }) => {
    const mebibyte = Buffer.alloc(1024 * 1024, "filler\n");
    const half = Array(query.mib / 2).fill(mebibyte);
    return Readable.from([...half, "the needle", ...half]).pipe(response);
  },
};

const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://app");
  const route = routes[pathname.replace(/^(\/base)?(\/\w*).*/, "$2")];
  if (!route) return response.writeHead(404).end("no such route");
  const answer = await route({ request, response, query: Object.fromEntries(searchParams) });
  if (answer !== response) response.end(JSON.stringify(answer));
});
setTimeout(() => server.listen(process.env.PORT, "127.0.0.1"), Number(process.env.START_MS ?? 0));
