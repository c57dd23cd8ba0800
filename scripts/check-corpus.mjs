#!/usr/bin/env node
// Each stack of a corpus is planned with nothing shared, or refused with a share line that then allows it.
// With --start, each planned one also runs, with stand-in images, beside a copy that was started the plain way.
//   scripts/with-engine node scripts/check-corpus.mjs CORPUS [--start] [NAME...]
// CORPUS has a folder for each stack, and a SOURCES.tsv with the columns name, compose_args and env_vars.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { firstPort, standIn } from "./checks/stand-in.mjs";
import { commitAll, docker, inventory, requireEmptyEngine, testenv, withFolder, write } from "./checks/support.mjs";

const { values, positionals } = parseArgs({ options: { start: { type: "boolean" } }, allowPositionals: true });
const [corpus, ...chosen] = positionals;
assert(corpus, "usage: check-corpus.mjs CORPUS [--start] [NAME...]");
if (values.start) await requireEmptyEngine();

const tally = { planned: 0, started: 0, refused: 0, failed: 0 };
for (const stack of readStacks().filter(({ name }) => chosen.length === 0 || chosen.includes(name))) {
  try {
    console.log(`${stack.name}: ${await withFolder((folder) => check(stack, folder))}`);
  } catch (error) {
    tally.failed++;
    console.log(`${stack.name}: FAILED\n${error.message}`);
  }
}
console.log(
  Object.entries(tally)
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(", "),
);
process.exitCode = tally.failed > 0 || tally.planned === 0 ? 1 : 0;

function readStacks() {
  const [columns, ...rows] = readFileSync(join(corpus, "SOURCES.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => {
    const words = (column) => row[columns.indexOf(column)].split(" ").filter((word) => word !== "-");
    const env = Object.fromEntries(words("env_vars").map((pair) => pair.split("=")));
    return { name: words("name")[0], args: words("compose_args"), env };
  });
}

async function check({ name, args, env: given }, folder) {
  // Two levels down, since some stacks mount ../../something.
  const repo = join(folder, "a/b", name);
  const env = { ...given, PWD: repo };
  cpSync(join(corpus, name), repo, { recursive: true });
  await commitAll(repo);
  const files = args.filter((word) => word !== "-f");
  const plan = (share) => {
    writeManifest(repo, name, { launch: { compose: { files: files.length > 0 ? files : undefined, share } } });
    return testenv(repo, "plan", env);
  };
  const { refusals, compose: isolated, project } = await plan();
  if (refusals.length > 0) {
    const share = refusals.flatMap(({ help }) => JSON.parse(/`share: (.*?)`/.exec(help)[1]));
    assert.deepEqual((await plan(share)).refusals, []);
    tally.refused++;
    return `refused; share: ${JSON.stringify(share)}`;
  }
  assert.deepEqual(sharedBy(isolated, project), []);
  tally.planned++;
  if (!values.start) return "planned";
  const original = JSON.parse(await docker(repo, ["compose", ...args, "config", "--format", "json"], env));
  await startBeside(name, standIn(original, repo, join(folder, "outside")), repo, folder);
  tally.started++;
  return "planned, and ran beside its live copy";
}

function writeManifest(repo, name, phases) {
  const test = { actions: [{ name: "nothing", invoke: { run: "true" } }] };
  write(repo, { ".testenv/manifest.yaml": { apiVersion: "testenv/v1", repo: name, phases: { test, ...phases } } });
}

/** Whatever a model takes that is not named after the run. */
function sharedBy({ services, networks = {}, volumes = {} }, project) {
  const slot = project.split("-").at(-1);
  const names = Object.values(services).flatMap((service) => [
    service.container_name,
    service.build && service.image,
    service.network_mode?.startsWith("service:") ? undefined : service.network_mode,
    ...(service.volumes ?? []).map(({ type, read_only, source }) => type === "bind" && !read_only && source),
    ...(service.ports ?? []).map(
      ({ host_ip, published }) => !(host_ip === "127.0.0.1" && published >= 20_000) && `port ${published}`,
    ),
  ]);
  for (const thing of [...Object.values(networks), ...Object.values(volumes)]) {
    names.push(thing.name, thing.external && "external", thing.driver_opts?.device);
  }
  return names.filter((it) => it && !it.includes(slot));
}

async function startBeside(name, model, repo, folder) {
  const services = Object.entries(model.services);
  const actions = services.flatMap(([service, definition]) => {
    const writable = (definition.volumes ?? [])
      .filter(({ read_only }) => !read_only)
      .map(({ target }) => `'${target}'`);
    const run = `for to in ${writable.join(" ")}; do if [ -d "$to" ]; then to=$to/file; fi; echo {slot} >"$to" || exit; done`;
    const reach = { name: `reach ${service}`, invoke: { http: `${service}/health` } };
    return [{ name: `write from ${service}`, invoke: { service, run } }, ...(firstPort(definition) ? [reach] : [])];
  });
  const teardown = { isolationChecks: { liveDataTestArtifactsZero: true } };
  const launching = (binds) =>
    writeManifest(repo, name, { launch: { compose: { files: "stand-in.json", binds } }, test: { actions }, teardown });
  launching({});
  write(repo, { "stand-in.json": model });
  await commitAll(repo);
  // Nothing tells what the made-up folders outside the repo hold.
  launching(Object.fromEntries((await testenv(repo, "plan")).refusals.map(({ bind }) => [bind, "empty"])));

  const externals = ["network", "volume"].flatMap((kind) =>
    Object.values(model[`${kind}s`] ?? {}).flatMap((thing) => (thing.external ? [[kind, thing.name]] : [])),
  );
  const compose = (...args) => docker(repo, ["compose", "-f", "stand-in.json", ...args]);
  const files = async () =>
    (
      await execa("find", [
        folder,
        "-name",
        ".testenv",
        "-prune",
        "-o",
        "-name",
        ".git",
        "-prune",
        "-o",
        "-type",
        "f",
        "-exec",
        "cksum",
        "{}",
        "+",
      ])
    ).stdout;
  try {
    for (const [kind, external] of externals) await docker(repo, [kind, "create", external]);
    await compose("build");
    await compose("up", "-d");
    const before = [await inventory(), await files()];
    const result = await testenv(repo, "run");
    assert.equal(result.verdict, "pass", result.stderr);
    const watched = result.phases.at(-1).isolationChecks.find((it) => it.check === "liveStackUnmodified");
    assert(watched.detail.includes(model.name) && !watched.detail.includes("no live stack"), watched.detail);
    assert.deepEqual([await inventory(), await files()], before);
  } finally {
    await compose("down", "-v", "-t", "0");
    for (const [kind, external] of externals) await docker(repo, [kind, "rm", external]);
  }
}
