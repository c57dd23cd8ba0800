import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run } from "../support/cli.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { folder, manifest, unique, write } from "../support/repo.js";
import { box, SERVE } from "../support/stack.js";

const name = unique("live");
const [web, worker, spare] = [`${name}-web-1`, `${name}-worker-1`, `${name}-spare`];
const cleanups = [];
const cleanup = (undo) => cleanups.unshift(undo);
let dir;

beforeAll(async () => {
  const services = {
    web: { build: ".", command: ["sh", "-c", SERVE], ports: ["18431:8080"] },
    // It keeps writing files of its own, and a link to one of the image's.
    worker: box(
      "trap 'exit 0' TERM; while date >/tmp/log; do ln -s /bin/busybox $(mktemp -d)/link; sleep 1 & wait; done",
      { network_mode: "none", restart: "unless-stopped" },
    ),
  };
  const files = { "compose.yaml": { name, services }, Dockerfile: "FROM testbox:1\nCOPY who /www/\n", who: "live" };
  dir = folder(files, { cleanup });
  await startLive(dir, { env: { DOCKER_BUILDKIT: "0" }, cleanup });
  await docker("volume", "create", "--label", name, spare);
  cleanup(() => docker("volume", "rm", spare));
  write(dir, { who: "copy" });
});

afterAll(async () => {
  for (const undo of cleanups) await undo();
});

function runActions(invokes, phases) {
  const actions = Object.entries(invokes).map(([name, invoke]) => ({ name, invoke }));
  write(dir, manifest({ repo: name, phases: { ...phases, test: { policy: "run-all", actions } } }));
  return run(dir);
}

test("commands reach the copy, by Docker's API or Podman's own, and nothing else", async () => {
  const allowed = {
    "host name": { service: "web", run: "wget -qO- http://host.containers.internal:18431/who | grep copy" },
    localhost: { run: "curl -sf http://localhost:18431/who | grep copy" },
    exec: { run: 'podman exec "$COMPOSE_PROJECT_NAME-web-1" grep copy /www/who' },
    prune: {
      run: `docker volume create --label ${name} {slot}-own && docker volume prune -f --filter label=${name} | grep own`,
    },
    stop: { run: "docker compose stop -t 0 worker" },
    "one-off": { service: "worker", run: "true" },
  };
  // By its name, a command would mean the copy.
  const id = await docker("inspect", "-f", "{{.Id}}", web);
  const refused = {
    // `--all` sends the same.
    remove: { run: `podman rm -f --depend -t 0 ${id}` },
    copy: { run: `podman cp who ${id}:/www/who` },
    volume: { run: `podman volume rm ${spare}` },
  };
  const ran = await runActions({ ...allowed, ...refused }, { launch: { compose: "compose.yaml" } });

  const failed = ran.result.actions.filter(({ status }) => status !== "pass").map((action) => action.name);
  expect(failed, ran.stderr).toEqual(Object.keys(refused));
  const { status, detail } = ran.check("hostCommandsIsolated");
  expect(status).toBe("fail");
  expect(detail).toContain(`refused to remove the container ${web}`);
  expect(detail).toContain(`refused to copy into the container ${web}`);
  expect(detail).toContain(`refused to pass on DELETE /libpod/volumes/${spare}`);
  expect(ran.check("liveStackUnmodified")).toMatchObject({ status: "pass" });
  expect(await docker("volume", "ls", "-q")).toContain(spare);
  expect(await leftovers(ran.result.slot)).toEqual([]);
});

test("a live container that is rewired and put back, copied into or stopped gently does not pass", async () => {
  const unguarded = async (script) =>
    (await runActions({ harm: { run: script, isolate: false } }, { launch: { steps: [{ run: "docker -v" }] } })).check(
      "liveStackUnmodified",
    );
  const side = unique("side");
  await docker("network", "create", side);
  cleanup(() => docker("network", "rm", side));

  await docker("exec", web, "touch", "/www/its-own");
  const copied = await unguarded(`docker cp who ${web}:/www/its-own && podman cp .testenv ${web}:/tmp/folder`);
  expect(copied.status).toBe("error");
  expect(copied.detail).toMatch(new RegExp(`${web} got (?=.*/www/its-own)(?=.*/tmp/folder\\b).* from an archive`));

  const stop = `podman stop -t 60 ${worker}`;
  const rewire = `podman network connect ${side} ${web} && podman network disconnect ${side} ${web}`;
  const tellsStops = !(await execa("podman", ["-v"])).stdout.includes("version 4.");
  const harmed = await unguarded(tellsStops ? `${rewire} && ${stop}` : rewire);
  expect(harmed).toMatchObject({ status: "fail", detail: expect.stringContaining(`${web} was rewired`) });
  // Podman 4 may not tell a stop from an exit, and then the check is an error.
  const stopped = tellsStops ? harmed : await unguarded(stop);
  expect(`${stopped.status} ${stopped.detail}`).toMatch(
    new RegExp(`^fail .*${worker} was stopped|^error .*${worker} exited, and Podman 4 does not tell`),
  );
});
