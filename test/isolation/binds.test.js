import { expect, test } from "vitest";
import { isolated } from "../support/model.js";

const mounting = (...volumes) => `services: { web: { image: x, volumes: ${JSON.stringify(volumes)} } }`;
const modes = ({ draft }) => Object.fromEntries(draft.binds.map(({ source, mode }) => [source, mode]));
const sources = ({ volumes }) => volumes.map(({ source, target }) => `${source}:${target}`);
const used = (...paths) => ({ paths: paths.map((real) => ({ real, writable: true, user: "container live-db" })) });

test("in the repo a writable bind is copied; outside it a file is copied and a folder starts empty", () => {
  const outcome = isolated(mounting("./src:/a", "./dist:/b", "/srv/data:/c", "/srv/app.conf:/d", "./conf:/e:ro"), {
    tracked: ["/repo/src/main.js"],
    paths: { "/srv/app.conf": { kind: "file" } },
  });
  expect(modes(outcome)).toEqual({
    "/repo/src": "copy",
    "/repo/dist": "copy",
    "/srv/data": "empty",
    "/srv/app.conf": "copy",
  });
  expect(sources(outcome.services.web)).toEqual([
    "/scratch/binds/repo/src:/a",
    "/scratch/binds/repo/dist:/b",
    "/scratch/binds/srv/data:/c",
    "/scratch/binds/srv/app.conf:/d",
    "/repo/conf:/e",
  ]);
});

test("untracked data that another container mounts starts empty: bound itself, from below, from above or by a link", () => {
  const facts = {
    tracked: ["/repo/src/main.js"],
    others: used("/repo/src", "/repo/data"),
    paths: { "/repo/link": { real: "/repo/data" } },
  };
  const equal = isolated(mounting("./data:/a", "./src:/b"), facts);
  expect(modes(equal)).toEqual({ "/repo/data": "empty", "/repo/src": "copy" });
  expect(equal.warnings).toEqual([
    'gets an empty stand-in for ./data: git does not track it and container live-db uses it. `binds: { "./data": copy }` copies it',
  ]);
  expect(modes(isolated(mounting("./data/base:/a"), facts))).toEqual({ "/repo/data/base": "empty" });
  expect(modes(isolated(mounting(".:/a"), facts))).toEqual({ "/repo": "copy", "/repo/data": "empty" });
  expect(modes(isolated(mounting("./link:/a"), facts))).toEqual({ "/repo/data": "empty" });
});

test("binds overrides the rules, by the nearest path, and an entry that matches nothing is a warning", () => {
  const outcome = isolated(mounting(".:/a", "./data:/b", "/srv/seed/x:/c", "/srv/media:/d"), {
    tracked: ["/repo/main.js"],
    others: used("/repo/data"),
    binds: {
      "/repo/data": "copy",
      "/repo/node_modules": "empty",
      "/srv": "copy",
      "/srv/media": "readonly",
      "/opt": "copy",
    },
  });
  expect(modes(outcome)).toEqual({
    "/repo": "copy",
    "/repo/data": "copy",
    "/repo/node_modules": "empty",
    "/srv/seed/x": "copy",
  });
  expect(outcome.services.web.volumes[3]).toMatchObject({ source: "/srv/media", read_only: true });
  expect(outcome.warnings).toEqual(["binds names /opt, which no service mounts"]);
});

test("a service that reads what another writes sees the run's copy: the same path, one below it, or one above", () => {
  const { services } = isolated(`
    services:
      writer: { image: x, volumes: ["./site/out:/out"] }
      same: { image: x, volumes: ["./site/out:/www:ro", "./site/out/css:/css:ro"] }
      above: { image: x, volumes: ["./site:/www:ro"] }`);
  expect(sources(services.same)).toEqual([
    "/scratch/binds/repo/site/out:/www",
    "/scratch/binds/repo/site/out/css:/css",
  ]);
  expect(sources(services.above)).toEqual(["/repo/site:/www", "/scratch/binds/repo/site/out:/www/out"]);
  expect(services.above.volumes[1].read_only).toBe(true);
});

test("an emptied folder above the repo does not take the repo's read-only binds with it", () => {
  expect(
    sources(
      isolated(mounting("/repo/conf:/a:ro", "/:/b"), { binds: { "/": "empty", "/repo": "readonly" } }).services.web,
    )[0],
  ).toBe("/repo/conf:/a");
});

test("a missing read-only source is not made on the host, and the run's own folders stay as they are", () => {
  const outcome = isolated(mounting("./gone:/a:ro", "/scratch/data/out:/b"), {
    paths: { "/repo/gone": { kind: "missing" } },
  });
  expect(sources(outcome.services.web)).toEqual(["/scratch/binds/repo/gone:/a", "/scratch/data/out:/b"]);
});

test("a private SELinux label on the host's own files becomes a shared one", () => {
  expect(isolated(mounting("./conf:/a:ro,Z")).services.web.volumes[0].bind.selinux).toBe("z");
});

test("a $ in a path is one character on the host and two in the model", () => {
  const outcome = isolated(mounting("./a$$b:/a"));
  expect([modes(outcome), sources(outcome.services.web)]).toEqual([
    { "/repo/a$b": "copy" },
    ["/scratch/binds/repo/a$$b:/a"],
  ]);
});

test("with an engine elsewhere, an empty stand-in is a volume, and a read-only path is the engine's to find", () => {
  const { services, volumes, draft } = isolated(mounting("/srv/data:/a", "/srv/data:/b:ro", "/srv/conf:/c:ro"), {
    engineElsewhere: true,
    paths: { "/srv/conf": { kind: "missing" } },
  });
  const [key] = Object.keys(volumes);
  expect(sources(services.web)).toEqual([`${key}:/a`, `${key}:/b`, "/srv/conf:/c"]);
  expect([services.web.volumes[0].type, volumes[key].name, draft.binds]).toEqual(["volume", `run_${key}`, []]);
});
