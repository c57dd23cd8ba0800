import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Ledger, SCRATCH_PREFIX } from "../../src/ownership/record.js";
import { noEngine, testenv, testenvJson } from "../support/cli.js";
import { startLive } from "../support/docker.js";
import { folder, manifest, unique } from "../support/repo.js";

async function doctor(dir, args = [], env = {}) {
  const { exitCode, json } = await testenvJson(dir, ["doctor", ...args], { env });
  return { exitCode, ...Object.fromEntries(json.checks.map((found) => [found.check, found])) };
}

const saying = (status, detail, fix) => ({
  status,
  detail: expect.stringContaining(detail),
  ...(fix && { fix: expect.stringContaining(fix) }),
});
const idle = { image: "testbox:1", command: "sleep 600", network_mode: "none" };

test("a ready machine passes, and the live stack is named", async () => {
  const name = unique("doctor");
  const dir = folder({
    "compose.yaml": { name, services: { web: idle } },
    ...manifest({ requires: { secrets: ["DOCTOR_KEY"] }, phases: { launch: { compose: true } } }),
  });
  await startLive(dir);
  expect(await doctor(dir, [], { DOCTOR_KEY: "testbox" })).toMatchObject({
    exitCode: 0,
    manifest: saying("pass", "is valid"),
    engine: saying("pass", "Docker "),
    compose: saying("pass", "Compose "),
    memory: saying("pass", "the engine has"),
    secrets: saying("pass", "set: DOCTOR_KEY"),
    stack: saying("pass", "nothing is refused"),
    images: saying("pass", "1 here"),
    "live stack": saying("pass", `${name} will be watched: 1 of 1 containers running`),
  });
});

test("all that would stop a run is told at once, each with its fix", async () => {
  const dir = folder({
    "compose.yaml": { services: { web: { ...idle, privileged: true }, db: { image: "absent:1" } } },
    ...manifest({
      requires: { secrets: ["DOCTOR_KEY"], profiles: { huge: { mem: "900t" } } },
      live: { project: unique("gone"), required: true },
      phases: { launch: { compose: true } },
    }),
  });
  expect(await doctor(dir, ["--profile", "huge"])).toMatchObject({
    exitCode: 1,
    memory: saying("fail", "needs 900t of memory", "--profile"),
    secrets: saying("fail", "not set: DOCTOR_KEY", "export DOCTOR_KEY="),
    stack: saying("fail", "is privileged", 'share: ["web:privileged"]'),
    images: saying("warn", "absent:1", "docker pull absent:1"),
    "live stack": saying("fail", "there is no Compose project", "live.project"),
  });
});

test("a missing engine and Compose fail only a manifest that needs them", async () => {
  // With these settings only docker can find a plugin, wherever this machine has one.
  const DOCKER_CONFIG = folder({ "config.json": '{"cliPluginsExtraDirs":[]}' });
  const bare = { ...noEngine, PATH: folder(), DOCKER_CONFIG };
  expect(await doctor(folder(), [], bare)).toMatchObject({
    exitCode: 1,
    manifest: saying("warn", "there is no .testenv/manifest.yaml", "testenv init"),
    engine: saying("fail", "does not answer", "start Docker"),
    compose: saying("fail", "no `docker` on PATH", "install Compose"),
    images: { status: "skip" },
  });
  expect(await doctor(folder(manifest()), [], bare)).toMatchObject({ exitCode: 0, engine: { status: "skip" } });
  const { exitCode, stdout } = await testenv(folder(manifest({ repos: 1 })), ["doctor"], { env: bare });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(
    /^✗ manifest {4}\.testenv\/manifest\.yaml:3: unknown key "repos".*\n {14}fix: `testenv validate`/,
  );
});

test("what an expired run left is a warning, and stays where it is", async () => {
  const env = { ...noEngine, TMPDIR: folder() };
  const dir = folder(manifest({ phases: { launch: { processes: { idle: { run: "sleep 600" } } } } }));
  const { slot } = (await testenvJson(dir, ["up"], { env })).json;
  onTestFinished(() => testenv(dir, ["sweep", slot, "--yes"], { env }));
  expect((await doctor(dir, [], env)).leftovers).toMatchObject(saying("pass", `kept on purpose: ${slot}`));
  Ledger.open(join(env.TMPDIR, SCRATCH_PREFIX + slot)).update((record) => {
    record.expiresAt = new Date(0).toISOString();
  });
  expect((await doctor(dir, [], env)).leftovers).toMatchObject(saying("warn", `${slot} left process`, "sweep --yes"));
  expect(readdirSync(env.TMPDIR)).toContain(SCRATCH_PREFIX + slot);
});
