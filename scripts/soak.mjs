// Many runs beside a live stack, each hit by a random signal at a random moment. Afterwards nothing may be left
// and the live data must be the same, byte for byte. It wants an engine of its own:
//
//   IMAGES=testbox scripts/with-engine node scripts/soak.mjs [--runs 200] [--lanes 8] [--seed 1]
//
// With --lanes 1 the times from signal to clean are those of a quiet machine.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { execa } from "execa";

const defaults = { runs: "200", lanes: "8", seed: "1" };
const options = Object.fromEntries(
  Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
);
const { runs, lanes, seed } = parseArgs({ options }).values;
const bundle = join(process.env.TESTENV_DIST ?? resolve(import.meta.dirname, "../dist"), "index.js");
const random = (...key) =>
  createHash("sha256")
    .update([seed, ...key].join())
    .digest()
    .readUInt32BE() /
  2 ** 32;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "SIGKILL", "none"];

const home = mkdtempSync(join(tmpdir(), "soak-"));
const [repo, temp] = [join(home, "repo"), join(home, "tmp")];
for (const path of [join(repo, ".testenv"), join(repo, "uploads"), temp]) mkdirSync(path, { recursive: true });
writeFileSync(join(repo, "Dockerfile"), "FROM testbox:1\nENV BUILT=1\n");
writeFileSync(
  join(repo, "compose.yaml"),
  `name: soak
services:
  db:
    image: testbox:1
    container_name: soak-db
    command: sh -c 'hostname >>/data/log; hostname >>/uploads/log; exec httpd -f -p 5432 -h /www'
    volumes: ["data:/data", "./uploads:/uploads", /anonymous]
    healthcheck: { test: "wget -qO- http://127.0.0.1:5432/health", interval: 2s }
  api:
    build: .
    image: soak-api:latest
    command: httpd -f -p 8080 -h /www
    ports: ["8080:8080"]
    depends_on: { db: { condition: service_healthy } }
volumes:
  data: { name: soak_data }
`,
);
writeFileSync(
  join(repo, ".testenv/manifest.yaml"),
  `apiVersion: testenv/v1
repo: soak
live: { markers: [written by a test] }
phases:
  setup: { steps: [{ run: "sleep 86400 & sleep 0.1" }] }
  launch: { compose: { binds: { ./uploads: empty } }, processes: { worker: { run: sleep 86400 } } }
  test:
    actions:
      - { name: health, invoke: { http: api/health } }
      - { name: write, invoke: { service: db, run: "echo written by a test {slot} | tee /data/log /uploads/log" } }
      - { name: host, invoke: { run: "curl -fsS localhost:8080/health && docker run -d -v /anonymous testbox:1 sleep 600" } }
      - { name: script, invoke: { run: "docker compose run --rm db sh -c 'echo written by a test >/data/log'" } }
      - { name: wait, invoke: { run: sleep 0.3 } }
  teardown: { steps: [{ run: sleep 0.1 }] }
`,
);

const docker = async (...args) => (await execa("docker", args, { cwd: repo })).stdout;
async function inventory() {
  const processes = (await execa("ps", ["-A", "-ww", "-o", "stat=,args="])).stdout.split("\n");
  return [
    ...(await docker("ps", "-a", "--format", "container {{.ID}} {{.Names}} {{.State}}")).split("\n"),
    ...(await docker("network", "ls", "--format", "network {{.ID}} {{.Name}}")).split("\n"),
    ...(await docker("volume", "ls", "--format", "volume {{.Name}}")).split("\n"),
    ...(await docker("image", "ls", "--format", "image {{.ID}} {{.Repository}}:{{.Tag}}")).split("\n"),
    ...processes.filter((line) => /sleep 86400|__watchdog|compose|buildx/.test(line) && !line.startsWith("Z")),
    ...readdirSync(temp).map((name) => `folder ${name}`),
    `live data ${await docker("exec", "soak-db", "sh", "-c", "tar -c /data /uploads 2>/dev/null | sha256sum")}`,
  ];
}

const problems = [];
const cleanMs = {};
async function once(index, signal, afterMs) {
  const slot = `soak${seed}-${index}`;
  const started = performance.now();
  const child = execa(process.execPath, [bundle, "run", "--slot", slot], {
    cwd: repo,
    env: { TMPDIR: temp },
    detached: true,
    reject: false,
    all: true,
  });
  const hit =
    signal !== "none" &&
    (await Promise.race([child.then(() => false), sleep(afterMs, true)])) &&
    child.exitCode === null;
  if (hit) process.kill(-child.pid, signal);
  const signalled = performance.now();
  const { exitCode, all } = await child;
  // The scratch folder outlasts everything else that the run made.
  const scratch = join(temp, `testenv-${slot}`);
  while (existsSync(scratch) && performance.now() - signalled < 120_000) await sleep(20);
  if (hit) cleanMs[signal] = [...(cleanMs[signal] ?? []), performance.now() - signalled];
  if (!(hit ? [undefined, 0, 130] : [0]).includes(exitCode))
    problems.push(`${slot} (${signal}) exited with ${exitCode}:\n${all}`);
  return performance.now() - started;
}

await docker("compose", "up", "-d", "--wait");
const before = await inventory();
let next = 0;
const lane = async (_, number) => {
  // Moments are drawn from the whole length of a run under this load.
  const lengthMs = await once(`first${number}`, "none");
  for (let index = next++; index < Number(runs); index = next++) {
    await once(
      index,
      SIGNALS[Math.floor(random(index, "signal") * SIGNALS.length)],
      random(index, "moment") * lengthMs,
    );
  }
};
await Promise.all(Array.from({ length: Number(lanes) }, lane));
await sleep(3000);
const after = await inventory();
problems.push(...after.filter((line) => !before.includes(line)).map((line) => `left or changed: ${line}`));
problems.push(...before.filter((line) => !after.includes(line)).map((line) => `gone or changed: ${line}`));
await docker("compose", "down", "-v", "-t", "0");
rmSync(home, { recursive: true });

for (const [signal, times] of Object.entries(cleanMs)) {
  const seconds = times.sort((a, b) => a - b).map((ms) => (ms / 1000).toFixed(2));
  console.log(
    `${signal}: ${times.length} runs, clean after ${seconds[times.length >> 1]} s (median), ${seconds.at(-1)} s (most)`,
  );
}
console.log(
  problems.length === 0 ? `${runs} runs, ${lanes} at a time: nothing left, live data unchanged` : problems.join("\n"),
);
process.exitCode = problems.length === 0 ? 0 : 1;
