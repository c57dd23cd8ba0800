import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { allPass, app, listen, runActions, say } from "../suite.js";

const phases = { launch: app };
const echo = (invoke, json) => ({ invoke: { http: "app/echo", ...invoke }, expect: { json } });
const typed = (type, body) => ({ method: "POST", headers: { "content-type": type }, body });
const redirect = (status, location) => say("", { status, location });

test("sends every kind of body, and reads compressed ones", async () => {
  const parts = { title: "é", upload: { file: "a.csv" }, named: { file: "a.csv", filename: "b", contentType: "x/y" } };
  const actions = {
    json: echo({ body: { q: "{param.q}" } }, typed("application/json", '{"q":"a&b \\"c\\""}')),
    jsonText: echo({ body: '{"q": "{param.q}"}' }, typed("application/json", '{"q": "a&b \\"c\\""}')),
    text: echo({ body: "plain" }, typed("text/plain; charset=utf-8", "plain")),
    form: echo({ form: { q: "{param.q}" } }, typed("application/x-www-form-urlencoded", "q=a%26b+%22c%22")),
    file: echo({ bodyFile: "a.csv" }, { ...typed("text/csv", "1,2"), headers: { "content-length": "3" } }),
    ownType: echo({ body: { a: 1 }, headers: { "Content-Type": "x/y" } }, typed("x/y", '{"a":1}')),
    method: echo({ http: "DELETE app/echo?q={param.q}" }, { method: "DELETE", query: { q: 'a&b "c"' } }),
    methodField: echo({ method: "put", body: [] }, { method: "PUT" }),
    host: echo({ headers: { Host: "shop.test" } }, { headers: { host: "shop.test" } }),
    port: echo({ http: ":{app_port}/echo" }, { method: "GET" }),
    multipart: {
      invoke: { http: "app/echo", multipart: parts },
      expect: {
        returns: "headers.content-length",
        contains: ["multipart/form-data; boundary=", "é", 'filename=\\"a.csv\\"', "text/csv", "x/y\\r\\n\\r\\n1,2"],
      },
    },
    gzip: { invoke: { http: "app/gzip" }, expect: { json: { zipped: true } } },
    brotli: { invoke: { http: "app/br" }, expect: { json: { zipped: true } } },
    headOfGzip: { invoke: { http: "HEAD app/gzip" } },
    headOfBrotli: { invoke: { http: "HEAD app/br" } },
  };
  const { told, dir } = await runActions(
    { ...actions, missing: echo({ bodyFile: "gone.csv" }, {}) },
    { phases, params: { q: 'a&b "c"' }, files: { "a.csv": "1,2" } },
  );
  expect(told).toEqual({ ...allPass(actions), missing: `fail: there is no file ${dir}/gone.csv to send` });
});

test("follows redirects only when asked, as a browser does, and keeps credentials from other origins", async () => {
  const other = await listen((request, response) => response.end(JSON.stringify(request.headers)));
  const following = { followRedirects: true, body: "x", headers: { authorization: "Bearer abc", "x-api-key": "k" } };
  const actions = {
    off: { invoke: { http: redirect(302, "/echo") }, expect: { status: 302, headers: { location: "/echo" } } },
    seeOther: echo({ ...following, http: redirect(303, "/echo") }, { method: "GET", headers: { "x-api-key": "k" } }),
    temporary: echo({ ...following, http: redirect(307, "/echo") }, { method: "POST", body: "x" }),
    away: { invoke: { ...following, http: redirect(302, other.url) }, evidence: {} },
  };
  // A service's name stands for both `localhost` and 127.0.0.1.
  const local = say("", { status: 302, location: "/echo", "set-cookie": "a=1; Domain=localhost" });
  actions.cookie = echo({ http: local, followRedirects: true }, { headers: { cookie: "a=1" } });
  const ran = await runActions(
    { ...actions, loop: { invoke: { http: "app/loop", followRedirects: true } } },
    { phases },
  );
  expect(ran.told).toEqual({ ...allPass(actions), loop: "fail: /loop redirects more than 20 times" });
  expect(Object.keys(JSON.parse(ran.evidence("away"))).sort()).toEqual(["accept", "connection", "host", "user-agent"]);
});

test("reads a body in its charset, and sends long numbers as they were", async () => {
  const bodies = {
    "text/html; charset=ISO-8859-1": Buffer.from("caf\xe9 \x80", "latin1"),
    'application/json;charset="utf-16"': Buffer.from('\ufeff"café €"', "utf16le"),
    "text/plain; charset=unheard-of": Buffer.from("café €"),
  };
  const server = await listen(({ headers: { accept } }, response) =>
    response.setHeader("content-type", accept).end(bodies[accept]),
  );
  const read = (accept) => ({ invoke: { http: server.url, headers: { accept } }, expect: { equals: "café €" } });
  const actions = Object.fromEntries(Object.keys(bodies).map((type) => [type, read(type)]));
  expect((await runActions(actions)).told).toEqual(allPass(actions));

  const written = `
    apiVersion: testenv/v1
    repo: shop
    phases:
      launch: ${JSON.stringify(app)}
      test:
        policy: run-all
        before: [{ name: a, invoke: { http: "${say('{"id":9007199254740993}')}" } }]
        actions:
          - name: sent
            invoke: { http: "app/echo?id={{a.id}}", body: ["{{a.id}}", 9007199254740995] }
            expect: { json: { body: "[9007199254740993,9007199254740995]", query: { id: "9007199254740993" } } }
          - { name: same, invoke: { run: "echo {{a.id}}" }, expect: { equals: 9007199254740993 } }
          - { name: next, invoke: { run: "echo 9007199254740992" }, expect: { equals: 9007199254740993 } }`;
  const { told } = await runActions({}, { files: { ".testenv/manifest.yaml": written } });
  expect(told).toEqual({ sent: "pass", same: "pass", next: "fail: expected 9007199254740993, got 9007199254740992" });
});

test("localhost reaches our port on 127.0.0.1, and never a decoy on ::1", async () => {
  const decoy = `require("http").createServer((_, r) => r.end("decoy")).listen(process.argv[1], "::1", () => console.log())`;
  const { told } = await runActions(
    {
      ours: { invoke: { http: "http://localhost:{app_port}/say?body=ours" }, expect: { equals: "ours" } },
      decoy: { invoke: { http: "http://[::1]:{app_port}/" }, expect: { equals: "decoy", within: 60 } },
      stillOurs: { invoke: { http: "http://shop.localhost:{app_port}/say?body=ours" }, expect: { equals: "ours" } },
    },
    { phases, test: { before: [{ run: `node -e '${decoy}' {app_port} >/dev/null 2>&1 &` }] } },
  );
  expect(told).toEqual({ ours: "pass", decoy: "pass", stillOurs: "pass" });
});

describe("targets", () => {
  test("an ambient address wins over `targets`, which win over the launched service", async () => {
    const [ambient, declared] = [await listen(), await listen()];
    const actions = {
      ambient: { invoke: { http: "my-api/a" } },
      declared: { invoke: { http: "app/b?x=1" } },
      alias: echo({ http: "alias/echo" }, { url: "/base/echo" }),
    };
    const { told } = await runActions(actions, {
      phases,
      targets: { "my-api": declared.url, app: `${declared.url}/v1/?key=k`, alias: "http://localhost:{app_port}/base" },
      env: { TESTENV_TARGET_MY_API: ambient.url },
    });
    expect(told).toEqual(allPass(actions));
    expect([ambient.seen, declared.seen]).toEqual([["GET /a"], ["GET /v1/b?key=k&x=1"]]);
  });

  test("an address outside the stack that does not answer is an error, and a service of ours a failure", async () => {
    const gone = await listen();
    gone.close();
    const { told } = await runActions(
      {
        outside: { invoke: { http: gone.url } },
        stop: { invoke: { http: "app/quit" } },
        ours: { invoke: { http: "app/echo" }, expect: { status: 500, within: 1 } },
      },
      { phases },
    );
    expect(told.outside).toBe(`error: cannot reach 127.0.0.1:${gone.port}: connection refused (ECONNREFUSED)`);
    expect(told.ours).toMatch(/^fail: .*connection refused/);
  });

  test("live.targets are read, never written, and skipped when nothing is there", async () => {
    const [live, gone] = [await listen((_, response) => response.end("[]")), await listen()];
    gone.close();
    const ran = await runActions(
      {
        read: { invoke: { http: "live-api/search" }, expect: { count: 0 } },
        write: { invoke: { http: "live-api/notes", body: {} } },
        writeByUrl: { invoke: { http: `DELETE http://localhost:${live.port}/notes` } },
        gone: { invoke: { http: "live-gone/search" } },
        undeclared: { invoke: { http: "live-web/search" } },
      },
      { live: { targets: { api: live.url, gone: gone.url } } },
    );
    expect(ran.told).toEqual({
      read: "pass",
      write: `fail: POST ${live.url}/notes was not sent: the live stack takes only GET and HEAD`,
      writeByUrl: `fail: DELETE http://localhost:${live.port}/notes was not sent: the live stack takes only GET and HEAD`,
      gone: `skip: there is no live stack here: nothing listens on 127.0.0.1:${gone.port}`,
      undeclared: "skip: there is no live stack here",
    });
    expect(ran.action("undeclared").skipped).toBe("no-live-stack");
    expect(live.seen).toEqual(["GET /search"]);
  });
});

test("a compressed body that is cut short fails, though its start is right", async () => {
  const text = Array.from({ length: 5000 }, (_, n) => `row ${n}`).join("\n");
  const bodies = {
    gzip: ["gzip", gzipSync(text)],
    deflate: ["deflate", deflateSync(text)],
    raw: ["deflate", deflateRawSync(text)],
    brotli: ["br", brotliCompressSync(text)],
  };
  const server = await listen(({ url }, response) => {
    const [, name, cut] = url.split("/");
    const [coding, whole] = bodies[name];
    response.setHeader("content-encoding", coding).end(whole.subarray(0, cut === "half" ? whole.length / 2 : -1));
  });
  const paths = Object.keys(bodies).flatMap((name) => [`/${name}/half`, `/${name}/last-byte`]);
  const each = (pick) => Object.fromEntries(paths.map((path) => [path, pick(path)]));
  const { told } = await runActions(
    each((path) => ({ invoke: { http: server.url + path }, expect: { contains: "row 1" } })),
  );
  expect(told).toEqual(each(() => expect.stringMatching(/^fail: .*unexpected end/)));
});
