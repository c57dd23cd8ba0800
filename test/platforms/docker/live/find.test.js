import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadManifest } from "../../../../src/manifest/load.js";
import { Ledger } from "../../../../src/ownership/record.js";
import { findLive, liveDataPaths } from "../../../../src/platforms/docker/live/find.js";
import { createContext } from "../../../../src/run/context.js";
import { choosePaths } from "../../../../src/run/paths.js";
import { testenvJson } from "../../../support/cli.js";
import { docker, startLive } from "../../../support/docker.js";
import { freePorts } from "../../../support/ports.js";
import { commit, folder, git, manifest, unique, write } from "../../../support/repo.js";
import { box } from "../../../support/stack.js";

const idle = (more) => box("exec sleep 600", more);

/** A run's context as setup's first step finds it: nothing is planned. */
function contextIn(dir, options = {}) {
  const loaded = loadManifest(join(dir, ".testenv/manifest.yaml"));
  const place = { ...choosePaths(loaded, options, { runsSetup: true }), scratch: folder() };
  const context = createContext(
    loaded,
    new Ledger({ place, platforms: [], projects: [], ownProjects: [], namedPorts: {} }),
    options,
  );
  onTestFinished(() => context.close());
  return context;
}

const projectsFrom = async (dir, options) => (await findLive(contextIn(dir, options))).allProjects;

test("a project with our container_name is live before .env exists, and a neighbour behind our proxy is not", async () => {
  const [live, neighbour, proxy] = [unique("prod"), unique("blog"), unique("proxy")];
  await docker("network", "create", proxy);
  onTestFinished(() => docker("network", "rm", proxy));
  const networks = { default: { name: proxy, external: true } };
  const compose = { services: { web: idle({ container_name: `${live}-web`, env_file: ".env" }) }, networks };
  await startLive(folder({ "compose.yaml": compose, ".env": "" }), { args: ["-p", live] });
  await startLive(folder({ "compose.yaml": { name: neighbour, services: { web: idle() }, networks } }));

  expect(await projectsFrom(folder({ "compose.yaml": compose, ...manifest() }))).toEqual([live]);
});

test("live is found from a worktree, a clone and a temporary checkout, with its ports and data, running or not", async () => {
  const live = unique("prod");
  const volumes = ["./rows:/rows", "./src:/src", "./fresh:/fresh:ro"];
  const services = { db: idle({ ports: ["127.0.0.1::53/udp"], volumes }) };
  const files = { "compose.yaml": { services }, ".gitignore": "rows\n", "src/app.js": "", ...manifest() };
  const dir = folder(files);
  commit(dir);
  const [worktree, clone] = [join(folder(), "branch"), join(folder(), "copy")];
  git(dir, "worktree", "add", "-q", worktree);
  git(dir, "clone", "-q", dir, clone);
  write(dir, { "rows/customers": "real" });
  const compose = await startLive(dir, { args: ["-p", live] });

  const dataFrom = async (...where) => (await liveDataPaths(contextIn(...where))).map(({ real }) => real);
  const temporary = [folder(files), { origin: dir }];
  for (const where of [[worktree], [clone], temporary]) {
    expect(await projectsFrom(...where)).toEqual([live]);
    expect(await dataFrom(...where)).toEqual([join(dir, "rows")]);
  }
  expect(await projectsFrom(folder(files))).toEqual([]);

  const holder = { protocol: "udp", project: live, service: "db", container: `${live}-db-1` };
  const [{ port, ...running }] = (await findLive(contextIn(dir))).published;
  expect(running).toMatchObject({ ...holder, running: true });
  services.db.ports = [`127.0.0.1:${port}:53/udp`];
  write(dir, { "compose.yaml": { services } });
  await compose("down", "-t", "0");
  await compose("create");
  expect(await findLive(contextIn(dir))).toMatchObject({
    projects: [],
    published: [{ ...holder, port, running: false }],
  });

  await compose("down", "-t", "0");
  for (const where of [[dir], [worktree], temporary]) expect(await dataFrom(...where)).toEqual([join(dir, "rows")]);
});

test("the gate's base run does not reach a live stack that serves the change's code", async () => {
  const [port] = await freePorts(1);
  const web = box("exec httpd -f -p 80 -h /site", { ports: [`127.0.0.1:${port}:80`], volumes: ["./site:/site"] });
  const suite = `node -e 'fetch("http://127.0.0.1:${port}/page").then((r) => r.text()).then((t) => assert.equal(t, "good"))'`;
  const phases = { launch: { compose: true }, test: { actions: [{ name: "suite", invoke: { run: suite } }] } };
  const dir = folder();
  commit(dir, { "compose.yaml": { services: { web } }, "site/page": "good", ...manifest({ phases }) });
  git(dir, "switch", "-qc", "change");
  commit(dir, { "site/page": "broken" });
  await startLive(dir, { args: ["-p", unique("prod")] });

  const { json, exitCode } = await testenvJson(dir, ["gate", "--retries", "0"]);
  expect([exitCode, json.baseline.from, json.tests.map((it) => it.class)]).toEqual([1, "base-run", ["regression"]]);
});
