import { expect, test } from "vitest";
import { isolated, resolved } from "../support/model.js";

const mounting = (...volumes) => `services: { web: { image: x, volumes: ${JSON.stringify(volumes)} } }`;
const modes = ({ draft }) => Object.fromEntries(draft.binds.map(({ source, mode }) => [source, mode]));
const sources = ({ volumes }) => volumes.map(({ source, target }) => `${source}:${target}`);
const used = (...paths) => ({ paths: paths.map((real) => ({ real, writable: true, user: "container live-db" })) });

const SQLITE = "SQLite format 3\0";
const inRepo = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`/repo/${path}`, text]));
const holding = (...paths) => inRepo(Object.fromEntries(paths.map((path) => [path, "text"])));
const inVolume = { imageVolumes: new Map([["web", ["/var/lib/app"]]]) };

/** What becomes of ./it, which must not depend on whether the live stack mounts it. */
function fateOf(mount, facts) {
  const [down, up] = [{}, used("/repo/it", "/srv/it")].map((others) => {
    const outcome = isolated(models[mount], { ...facts, others });
    if (outcome.refusals.length > 0) return "refused";
    return `${outcome.draft.binds[0]?.mode ?? "shared"}${outcome.warnings.length > 0 ? ", with a warning" : ""}`;
  });
  expect(up).toBe(down);
  return down;
}

const models = {
  writable: resolved(mounting("./it:/var/lib/app/it")),
  readOnly: resolved(mounting("./it:/it:ro")),
  etc: resolved(mounting("./it:/etc/it")),
  outside: resolved(mounting("/srv/it:/it")),
};

test.each([
  ["tracked", "copy", { tracked: ["/repo/it/rows.csv"] }],
  ["empty", "copy", {}],
  ["missing", "empty", { paths: { "/repo/it": { kind: "missing" } } }],
  ["PostgreSQL's", "empty", { files: holding("it/PG_VERSION", "it/postgresql.conf", "it/base/1") }],
  ["several databases'", "empty", { files: holding("it/mysql/ibdata1", "it/redis/dump.rdb") }],
  ["an SQLite file of any name", "empty", { files: inRepo({ it: SQLITE }) }],
  ["in live.data", "empty", { files: holding("it/app.js"), liveData: ["/repo/it"] }],
  ["a VOLUME's", "empty, with a warning", { files: holding("it/blob"), ...inVolume }],
  ["another user's", "empty, with a warning", { files: holding("it/blob"), owners: { "/repo/it": 999 } }],
  ["certificates of root's", "copy", { files: holding("it/a.pem", "it/a.key"), owners: { "/repo/it": 0 } }],
  ["a plug-in in a VOLUME", "copy", { files: holding("it/main.js", "it/plugin.json"), ...inVolume }],
  ["a built site", "copy", { files: holding("it/index.html", "it/logo.png") }],
  ["a key with no suffix", "copy", { files: inRepo({ it: "-----BEGIN PRIVATE KEY-----" }) }],
  ["sources yet to be added", "copy", { unadded: ["/repo/it/main.py", "/repo/it/logo.png"] }],
  ["uploads", "refused", { files: holding("it/photo.png") }],
  ["uploads with a script among them", "refused", { files: holding("it/a.js", "it/photo.png") }],
  ["JSON records", "refused", { files: holding("it/users.json", "it/app.yaml") }],
  ["a file of no known type", "refused", { files: holding("it") }],
  ["settings and more in a VOLUME", "refused", { files: holding("it/app.conf", "it/blob"), ...inVolume }],
])("a writable bind that is %s: %s", (_, fate, facts) => {
  expect(fateOf("writable", facts)).toBe(fate);
});

test.each([
  ["outside", "empty", { "/srv/it/WiredTiger": "" }],
  ["outside", "copy", { "/srv/it/app.toml": "" }],
  ["outside", "refused", { "/srv/it/film.mkv": "text" }],
  ["etc", "copy", holding("it/sites/default")],
  ["readOnly", "shared", holding("it/photo.png")],
  ["readOnly", "refused", holding("it/PG_VERSION")],
])("a bind (%s) is %s when it holds %j", (mount, fate, files) => {
  expect(fateOf(mount, { files })).toBe(fate);
});

test("a copy of the repo has its ignored code and settings, and none of its data", () => {
  const code = holding(".env", "config/local.json", "node_modules/a/logo.png", "vendor/b", "certs/a.crt", "report.xml");
  const data = holding("pg/PG_VERSION", "pg/base/1", "tmp/x", "debug.log", "db/PG_VERSION", "db/global/1");
  const facts = {
    tracked: ["/repo/main.py", "/repo/config/base.py", "/repo/db/README.md"],
    unadded: ["/repo/new.png", "/repo/src/cache/index.js"],
    files: { ...code, ...data, ...inRepo({ "src/app.db": SQLITE }), ...holding("uploads/a.png") },
  };
  expect(isolated(mounting(".:/app"), facts).refusals).toMatchObject([
    {
      message:
        'service "web" can write to ./uploads, which git does not track, and nothing tells whether that is data or code',
      help: 'to start without it, write `binds: { "./uploads": empty }` under launch.compose; `copy` in place of `empty` if the stack needs what is there',
    },
  ]);
  const outcome = isolated(mounting(".:/app", "./pg/base:/base"), { ...facts, binds: { "/repo/uploads": "empty" } });
  const emptied = ["uploads", "db/global", "pg", "tmp", "pg/base"].map((path) => [`/repo/${path}`, "empty"]);
  expect(modes(outcome)).toEqual({ "/repo": "copy", ...Object.fromEntries(emptied) });
  expect(outcome.draft.binds[0].without.sort()).toEqual(["/repo/db/PG_VERSION", "/repo/debug.log", "/repo/src/app.db"]);
  expect([outcome.refusals, outcome.warnings]).toEqual([[], []]);
});

test("files of no known type beside a tracked README are asked about once, and beside code one by one", () => {
  const tracked = ["/repo/media/README.md", "/repo/src/main.py"];
  const files = holding("media/a.png", "media/b.png", "src/model.bin");
  const { refusals } = isolated(mounting(".:/app"), { tracked, files });
  expect(refusals.map(({ bind }) => bind)).toEqual(["./media", "./src/model.bin"]);
});

test("a volume that binds a folder of code is copied as a bind is, and one of data starts empty", () => {
  const bound = (device) => JSON.stringify({ driver_opts: { type: "none", o: "bind", device } });
  const outcome = isolated(
    `{ ${mounting("code:/a", "rows:/b")}, volumes: { code: ${bound("/repo/src")}, rows: ${bound("/repo/rows")} } }`,
    { tracked: ["/repo/src/main.js"], files: holding("rows/table") },
  );
  expect(sources(outcome.services.web)).toEqual(["/scratch/binds/repo/src:/a", "rows:/b"]);
  expect([modes(outcome), outcome.volumes]).toMatchObject([{ "/repo/src": "copy" }, { rows: { name: "run_rows" } }]);
});

test("what a mount hides is not copied, unless another container sees it", () => {
  const facts = { tracked: ["/repo/main.js"], files: holding("node_modules/a.js", "media/a.png") };
  const web = 'web: { image: x, volumes: [".:/app/", "/app/node_modules"], tmpfs: ["/app/media:size=1m"] }';
  const hidden = isolated(`services: { ${web} }`, facts);
  expect(modes(hidden)).toEqual({ "/repo": "copy", "/repo/node_modules": "empty", "/repo/media": "empty" });
  expect(hidden.refusals).toEqual([]);
  const seen = isolated(`services: { ${web}, lint: { image: x, volumes: [".:/src:ro", "/src/media"] } }`, facts);
  expect(modes(seen)).toEqual({ "/repo": "copy", "/repo/media": "empty" });
});

test("binds overrides the rules, by the nearest path, and an entry that matches nothing is a warning", () => {
  const outcome = isolated(mounting(".:/a", "./data:/b", "/srv/seed/x:/c", "/srv/media:/d"), {
    tracked: ["/repo/main.js"],
    files: holding("data/PG_VERSION", "node_modules/a.js"),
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
    paths: { "/srv/conf": { kind: "missing" }, "/srv/data": { kind: "missing" } },
  });
  const [key] = Object.keys(volumes);
  expect(sources(services.web)).toEqual([`${key}:/a`, `${key}:/b`, "/srv/conf:/c"]);
  expect([services.web.volumes[0].type, volumes[key].name, draft.binds]).toEqual(["volume", `run_${key}`, []]);
});
