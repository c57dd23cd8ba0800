import fc from "fast-check";
import { expect, test } from "vitest";
import { isHttpProbe, parseTarget, sketchTarget } from "../../src/manifest/target.js";
import { renderUrl } from "../../src/manifest/template.js";
import { addressedPortKeys, namedPortKeys, names } from "../../src/manifest/uses.js";
import { manifestWith, scopeWith } from "./support.js";

test.each([
  ["web/health", { kind: "named", name: "web", path: "/health" }],
  ["web", { kind: "named", name: "web", path: "/" }],
  ["live-api?q=a b", { kind: "named", name: "live-api", path: "/?q=a b" }],
  [
    "post api:3000/a?u=http://b",
    { method: "POST", kind: "named", name: "api", containerPort: 3000, path: "/a?u=http://b" },
  ],
  ["HEAD :8080/x", { method: "HEAD", kind: "port", port: 8080, path: "/x" }],
  ["GET https://example.com/a", { method: "GET", kind: "url", url: "https://example.com/a" }],
  ["localhost:80/a", { kind: "url", url: "http://localhost:80/a" }],
  ["[::1]:80/a", { kind: "url", url: "http://[::1]:80/a" }],
])("%s is parsed", (text, target) => {
  expect(parseTarget(text)).toEqual(target);
});

test.each(["", "/health", "GET /health", ":0/", ":70000/", "web:http/", "ftp://a/b", "http://", "GET POST a/b"])(
  "%j is no target",
  (text) => expect(parseTarget(text)).toBeUndefined(),
);

test("a sketch agrees with what the filled target turns out to be", () => {
  const pieces = fc.constantFrom(
    "GET ",
    "web",
    "localhost",
    "http://",
    ":",
    "/",
    "?",
    "80",
    "{api_port}",
    "{slot}",
    " ",
  );
  const scope = { ...scopeWith(), fixed: () => "abc" };
  const essence = (target) => target && [target.kind, target.name, target.method];
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 6 }), (all) => {
      const sketch = sketchTarget(all.join(""));
      fc.pre(sketch?.kind !== "dynamic" && !all.join("").includes("{api_port}80"));
      expect(essence(sketch)).toEqual(essence(parseTarget(renderUrl(all.join(""), scope))));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a bare word is a tool, and anything else a request", () => {
  const probes = ["list_shelves", "files.read", "web/", "GET web", ":{api_port}", "{param.url}"];
  expect(probes.map(isHttpProbe)).toEqual([false, false, true, true, true, true]);
});

test("the ports that a manifest addresses leave out targets, the live stack and meta", () => {
  const call = (http) => ({ name: http, invoke: { http } });
  const manifest = manifestWith({
    meta: { note: "{ignored_port}" },
    targets: { remote: "https://example.com" },
    phases: {
      setup: { steps: [{ run: "seed {workdir} {port_cache} $TESTENV_PORT_QUEUE" }] },
      await_ready: { poll: [{ probe: "my-db:5432/" }, { probe: "a_tool" }] },
      test: { actions: [{ name: "all", invoke: { sequence: ["web/a", "remote/a", "live-api/a"].map(call) } }] },
    },
  });
  expect(namedPortKeys(manifest)).toEqual(["cache"]);
  expect(addressedPortKeys(manifest)).toEqual(["cache", "queue", "web", "my_db_5432"]);
  expect([names(manifest.phases.setup, "workdir"), names(manifest.phases.test, "workdir")]).toEqual([true, false]);
});
