import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { noEngine } from "../../../support/cli.js";
import { docker, leftovers, startLive } from "../../../support/docker.js";
import { certificates, engineFront, engineSocket } from "../../../support/engine-front.js";
import { callEngine, checkOf, guardedRun } from "../../../support/engine-guard.js";
import { folder, unique } from "../../../support/repo.js";

const IDLE = { image: "testbox:1", command: "sleep 600", init: true };
const exists = (...args) =>
  docker(...args).then(
    () => true,
    () => false,
  );

/** A container that is in no Compose project. */
async function bystander(name, ...flags) {
  onTestFinished(() => docker("rm", "-fv", name));
  await docker("run", "-d", "--init", "--name", name, ...flags, "testbox:1", "sleep", "600");
}

test("streams pass whole, and what a command makes goes with the run", async () => {
  const name = unique("own");
  const compose = { services: { app: { ...IDLE, volumes: ["data:/data", "/anonymous"] } }, volumes: { data: {} } };
  const { sh, call, finish, slot } = await guardedRun({ files: { "stack.yaml": compose } });
  await sh(`docker run -d --init --name ${name} -v ${name}-implicit:/a -v /b --mount type=volume,dst=/c \
    --ulimit core=9223372036854775807 testbox:1 sh -c 'echo started; sleep 600'`);

  expect(await sh(`head -c 5000000 /dev/zero | docker exec -i ${name} sh -c 'sleep 0.2; wc -c'`)).toBe("5000000");
  expect(await sh(`yes | docker exec -i ${name} head -n 1`)).toBe("y");
  expect(await sh(`docker exec -t ${name} tty`)).toMatch(/^\/dev\/pts/);
  expect(await sh("echo in | docker run --rm -i testbox:1 sh -c 'cat; exit 3' || echo $?")).toBe("in\n3");
  expect(await sh(`echo x >f; docker cp f ${name}:/f; docker cp ${name}:/f g; cat g`)).toBe("x");
  const follow = `docker logs -f ${name} >followed & until grep started followed; do sleep 0.1; done; kill $!`;
  expect(await sh(follow)).toBe("started");
  expect(await sh(`docker restart -t0 ${name}; docker events --since 5m --until 0s -f container=${name}`)).toContain(
    "container start",
  );
  const offer = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c" };
  expect((await call("POST", "/networks/create", { name }, offer)).status).toBe(201);

  const up = `docker compose -p ${name}-p -f stack.yaml`;
  const ids = await sh(`${up} up -d; ${up} ps -q; ${up} up -d; ${up} ps -q`);
  expect(new Set(ids.split("\n")).size).toBe(1);
  expect(await sh(`echo hi | ${up} run --rm -T app cat`)).toBe("hi");

  const format = "{{range .Mounts}}{{println .Name}}{{end}}";
  const volumes = (await docker("inspect", "-f", format, name, `${name}-p-app-1`)).split(/\s+/).filter(Boolean);
  expect(volumes).toHaveLength(5);
  await sh(`docker rm -f ${name}; ${up} down -t 0`);
  expect((await finish()).verdict).toBe("pass");
  expect([...(await leftovers(slot)), ...(await leftovers(name))]).toEqual([]);
  for (const volume of volumes) expect(await exists("volume", "inspect", volume)).toBe(false);
});

test("someone's container is not the run's for having its labels from an image", async () => {
  const name = unique("heir");
  const { sh, finish } = await guardedRun();
  const made = await sh("docker create testbox:1 true");
  onTestFinished(() => docker("rmi", name));
  await docker("commit", made, name);
  onTestFinished(() => docker("rm", "-f", name));
  await docker("create", "--name", name, name, "true");
  expect(await sh(`docker rm ${name} 2>&1 || true`)).toContain("testenv refused");
  await finish();
  expect(await exists("container", "inspect", name)).toBe(true);
});

test("what is live is out of reach, and what is nobody's can be used but not changed", async () => {
  const [repo, loose] = [unique("shop"), unique("loose")];
  const data = folder({ "code.txt": "code", "db/rows": "live" });
  await docker("volume", "create", `${repo}-external`);
  onTestFinished(() => docker("volume", "rm", `${repo}-external`));
  const db = {
    ...IDLE,
    stdin_open: true,
    ports: ["80"],
    volumes: ["data:/data", "external:/external", `${data}/db:/rows`],
  };
  const volumes = { data: {}, external: { external: true, name: `${repo}-external` } };
  await startLive(folder({ "compose.yaml": { name: repo, services: { db }, volumes } }));
  await bystander(loose, "-v", "/cache");
  const { sh, refusal, finish } = await guardedRun({ top: { repo } });
  const live = `${repo}-db-1`;
  const run = (flags) => `docker run --rm ${flags} testbox:1 true`;

  expect(await refusal(`docker stop ${live}`)).toContain(
    `testenv refused to stop the container ${live}: it belongs to the Compose project ${repo}, not to this run. ` +
      "Act only on what the run made, or put `isolate: false` beside the command's `run`.",
  );
  const refused = {
    [`docker exec ${live} true`]: `run a command in the container ${live}`,
    [`docker attach ${live}`]: "403",
    [`docker compose -p ${repo} down -v`]: `the container ${live}`,
    [run(`-v ${repo}_data:/d`)]: `write to the volume ${repo}_data`,
    [run(`-v ${repo}-external:/d`)]: `write to the volume ${repo}-external`,
    [run(`-v ${data}/db:/d`)]: `write to the path ${data}/db`,
    [run(`--network ${repo}_default`)]: `join the network ${repo}_default`,
    [run("--network host")]: "put a container on the host's network",
    [run(`--label com.docker.compose.project=${repo}`)]: `add to the project ${repo}`,
    [`docker volume create -o type=none -o o=bind -o device=${data}`]: `write to the path ${data}/db`,
    [`docker rm -f ${loose}`]: `remove the container ${loose}: it is not this run's`,
    "docker volume rm $(docker volume ls -q -f label=dev.testenv.repo=REPO)": "testenv needs it to clean up",
  };
  for (const [script, message] of Object.entries(refused)) {
    expect(await refusal(script.replace("REPO", repo))).toContain(message);
  }

  await sh(`docker logs ${live}; docker exec ${loose} true`);
  // The image has files at /www, which the engine would copy into an empty volume.
  await sh(run(`-v ${repo}_data:/www:ro`));
  await sh(run(`--mount src=${repo}-external,dst=/www,readonly`));
  expect(await docker("exec", live, "find", "/data", "/external", "-type", "f")).toBe("");
  await sh(run(`--network container:${loose} --volumes-from ${loose}`));
  const writes = "echo new >/src/code.txt; echo lost >/src/db/rows || echo kept";
  expect(await sh(`docker run --rm -v ${data}:/src testbox:1 sh -c '${writes}'`)).toBe("kept");
  expect(["code.txt", "db/rows"].map((file) => readFileSync(join(data, file), "utf8"))).toEqual(["new\n", "live"]);

  const result = await finish();
  expect(checkOf(result, "liveStackUnmodified").status).toBe("pass");
  expect(result.verdict).toBe("fail");
  expect(result.phases.flatMap((phase) => phase.isolationChecks)).toContainEqual(
    expect.objectContaining({ check: "hostCommandsIsolated", status: "fail" }),
  );
});

test("a live stack that is down keeps its name and its external volume, and another run its container", async () => {
  const repo = unique("shop");
  const [external, cache] = [`${repo}-external`, `${repo}-cache`];
  for (const volume of [external, cache]) await docker("volume", "create", volume);
  onTestFinished(() => docker("volume", "rm", external, cache));
  const services = { db: { ...IDLE, volumes: [`${external}:/data`] } };
  const files = { "compose.yaml": { name: repo, services, volumes: { [external]: { external: true } } } };
  const [first, second] = await Promise.all([guardedRun({ top: { repo }, files }), guardedRun()]);
  expect(await first.refusal(`docker run --rm -v ${external}:/v testbox:1 true`)).toContain(
    `write to the volume ${external}`,
  );
  await first.sh(`docker run --rm -v ${cache}:/v testbox:1 touch /v/cached`);
  expect(await first.refusal(`docker network create --label com.docker.compose.project=${repo} ${repo}`)).toContain(
    `add to the project ${repo}`,
  );
  await first.sh(`docker run -d --init --name ${repo} --label org.testcontainers.ryuk=true testbox:1 sleep 600`);
  expect(await second.refusal(`docker exec ${repo} true`)).toContain(`it belongs to the run ${first.slot}`);
  const reapers = `docker ps -f name=${repo} --format '{{.Names}}'`;
  expect([await first.sh(reapers), await second.sh(reapers)]).toEqual([repo, ""]);
});

test("a container that mounts the engine's socket gets the guard", async () => {
  const { sh, socket } = await guardedRun();
  const name = unique("reaper");
  await sh(
    `docker create --name ${name} -v ${await engineSocket()}:/s --mount type=bind,src=${socket},dst=/t testbox:1 true`,
  );
  expect(await docker("inspect", "-f", "{{range .Mounts}}{{.Source}} {{end}}", name)).toBe(`${socket} ${socket} `);
});

test("after kill -9 the socket is dead and the things are gone, with no stack and a long TMPDIR", async () => {
  const TMPDIR = join(folder(), "var/folders/zz/zyxvpxvq6csfxvn_n0000000000000/T");
  mkdirSync(TMPDIR, { recursive: true });
  const slot = unique("s".repeat(52));
  const { sh, socket, child } = await guardedRun({ env: { TMPDIR }, slot, action: { needsStack: false } });
  expect(socket.length).toBeLessThan(104);
  expect(statSync(dirname(socket))).toMatchObject({ mode: 0o40700, uid: process.getuid() });
  await sh(`docker network create ${slot}; docker run -d --init -v ${slot}:/v --network ${slot} testbox:1 sleep 600`);
  expect((await leftovers(slot)).length).toBeGreaterThanOrEqual(3);

  child.kill("SIGKILL");
  await child;
  await expect(callEngine(socket, "GET", "/_ping")).rejects.toThrow(/ECONNREFUSED|ENOENT/);
  await expect.poll(() => leftovers(slot)).toEqual([]);
  await expect.poll(() => readdirSync(TMPDIR)).toEqual([]);
  expect(readdirSync("/tmp").map((name) => join("/tmp", name))).not.toContain(dirname(socket));
});

const WAYS = {
  async TLS() {
    const certs = await certificates();
    return { DOCKER_HOST: (await engineFront({ certs })).host, DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: certs };
  },
  async ssh() {
    // Stands in for the login alone: the remote command runs here, against the real engine.
    const ssh = `#!/bin/sh
[ "$1" != -G ] || { echo "hostname localhost"; exit; }
while [ "$1" != -- ]; do shift; done
shift 2
exec sh -c "$*"`;
    return { PATH: `${folder({ ssh })}:${process.env.PATH}`, DOCKER_HOST: `ssh://build${await engineSocket()}` };
  },
};

test.each(Object.keys(WAYS))("an engine behind %s is guarded too", async (way) => {
  const loose = unique("loose");
  await bystander(loose);
  const { sh, refusal } = await guardedRun({ env: await WAYS[way](), action: { needsStack: false } });
  expect(await sh(`echo in | docker exec -i ${loose} sh -c 'cat; sleep 0.2; echo out'`)).toBe("in\nout");
  expect(await sh(`printf 'FROM testbox:1\\nLABEL a=${loose}' | docker build -q -`)).toMatch(/^sha256:/);
  expect(await refusal(`docker kill ${loose}`)).toContain("testenv refused to kill");
});

test("with no engine a command is told so, and the run goes on", async () => {
  const { refusal, finish } = await guardedRun({ env: noEngine });
  expect(await refusal("docker ps")).toContain("/nonexistent/docker.sock does not answer");
  expect((await finish()).verdict).toBe("pass");
});
