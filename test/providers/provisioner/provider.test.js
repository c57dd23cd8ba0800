import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { noEngine, run, testenvJson } from "../../support/cli.js";
import { docker, leftovers, startLive } from "../../support/docker.js";
import { freePorts } from "../../support/ports.js";
import { commit, folder, manifest, unique, write } from "../../support/repo.js";

const web = { image: "testbox:1", command: "httpd -f -p 80 -h /www", stop_grace_period: "0s" };
const health = { actions: [{ name: "health", invoke: { http: ":{api_port}/health" } }] };
const provisioned = (provisioner, teardown, more) =>
  manifest({ phases: { launch: { provisioner }, teardown: { provisioner: teardown }, ...more } });

describe("beside a live stack", () => {
  const name = unique("live");
  const undo = [];
  const cleanup = (step) => undo.unshift(step);
  let dir, port, started;
  const state = () => docker("inspect", "--format", "{{.Id}} {{.State.StartedAt}} {{.State.Running}}", `${name}-db`);
  const plan = async (...args) => {
    write(dir, provisioned(...args));
    return (await testenvJson(dir, ["plan"])).json.refusals.map(({ message }) => message);
  };

  beforeAll(async () => {
    const shared = { volumes: { data: { name: `${name}_data` } }, networks: { default: { name: `${name}_net` } } };
    const db = {
      ...web,
      container_name: `${name}-db`,
      volumes: ["data:/data", "./files:/files"],
      ports: ["127.0.0.1:${PORT:-0}:80"],
    };
    dir = folder(
      {
        ".env": `COMPOSE_PROJECT_NAME=${name}\n`,
        "compose.yaml": { name, services: { api: { ...web, ports: ["127.0.0.1:${API_PORT:-0}:80"] } } },
        "shared.yaml": { services: { db }, ...shared },
        "volume.yaml": { services: { db: { ...web, volumes: ["data:/data"] } }, volumes: shared.volumes },
        "built.yaml": { services: { api: { build: ".", image: "testbox:1" } } },
        "files/keep": "",
      },
      { cleanup },
    );
    await startLive(dir, { args: ["-f", "compose.yaml", "-f", "shared.yaml"], cleanup });
    port = (await docker("port", `${name}-db`, "80")).split(":").at(-1);
    started = await state();
  });
  afterAll(async () => {
    for (const step of undo) await step();
  });

  test("bare up and down commands act on the run's project, whatever the file and .env call theirs", async () => {
    write(
      dir,
      provisioned("docker compose up -d", "docker compose down -v --remove-orphans && touch removed", { test: health }),
    );
    const { result, stderr, check } = await run(dir);
    expect(result.verdict, stderr).toBe("pass");
    expect(check("liveStackUnmodified").detail).toContain(name);
    expect([existsSync(join(dir, "removed")), await state(), await leftovers(result.slot)]).toEqual([
      true,
      started,
      [],
    ]);
  });

  test("whatever -p leaves shared is refused before anything is made, and the teardown is not run", async () => {
    const compose = `PORT=${port} docker compose -p x-{slot} -f shared.yaml`;
    write(dir, provisioned(`touch ran && ${compose} up -d`, `touch ran; ${compose} down -v`));
    const { exitCode, phase, check, result } = await run(dir);
    expect(phase("setup").error.split("\n")).toEqual([
      `the test stack would take the container name "${name}-db". A container has that name already, and -p does not change a container_name.`,
      expect.stringContaining(`the test stack would use the live network "${name}_net". Its name is fixed`),
      `the test stack would use the live volume "${name}_data". Its name is fixed, so -p does not separate it. Container ${name}-db uses it now.`,
      `the test stack would publish port ${port}. Container ${name}-db uses it now.`,
      `the test stack would write to ${dir}/files. Container ${name}-db uses it.`,
    ]);
    expect(phase("setup").help).toContain(
      "write `launch: { compose: compose.yaml }` and testenv gives the run its own volume",
    );
    for (const kind of ["DockerProject", "DockerNetworks", "DockerVolumes", "PortSpace", "DataDir"]) {
      expect(check(`disjoint${kind}`).status).toBe("fail");
    }
    expect([exitCode, existsSync(join(dir, "ran")), await leftovers(result.slot)]).toEqual([1, false, []]);
  });

  test("a teardown aimed at the live project, and a build over a tag that is here, are refused", async () => {
    expect(
      await plan("docker compose up -d", `cd files && export COMPOSE_PROJECT_NAME=${name} && docker compose down`),
    ).toEqual([expect.stringContaining(`the teardown command would act on the project "${name}"`)]);
    expect(await plan("docker compose up -d", `cd / && docker compose --project-name=${name} down`)).toHaveLength(1);
    expect(await plan("docker compose -f built.yaml up -d --build", "true")).toEqual([
      expect.stringContaining('the test stack would replace the image tag "testbox:1"'),
    ]);
  });

  test("only the services that a command starts count, and a check that is switched off accepts its overlap", async () => {
    expect(await plan("docker compose -f compose.yaml -f shared.yaml up -d api", "true")).toEqual([
      expect.stringContaining("live network"),
    ]);
    const setup = { isolationChecks: { disjointDockerVolumes: false } };
    expect(await plan("docker compose -f volume.yaml up -d", "true", { setup })).toEqual([]);
  });

  test("with no launch, a setup step's `up` over three lines starts the run's own project", async () => {
    const up = "API_PORT=0 docker compose \\\n  -f compose.yaml \\\n  up -d --force-recreate";
    const api = () => docker("inspect", "--format", "{{.Id}} {{.State.StartedAt}}", `${name}-api-1`);
    const before = await api();
    write(dir, manifest({ phases: { setup: { steps: [{ run: up }] } } }));
    const { result, stderr } = await run(dir);
    expect([result.verdict, await api(), await leftovers(result.slot)], stderr).toEqual(["pass", before, []]);
  });

  test("a stack that steps start beside host processes is the run's own", async () => {
    const launch = {
      steps: [{ run: "API_PORT={api_port} docker compose up -d" }],
      processes: { idle: { run: "sleep 1000" } },
    };
    write(
      dir,
      manifest({ phases: { launch, teardown: { steps: [{ run: "docker compose down --remove-orphans" }] } } }),
    );
    const { result, stderr } = await run(dir);
    expect([result.verdict, await state(), await leftovers(result.slot)], stderr).toEqual(["pass", started, []]);
  });

  test("a teardown script that aims at the live project runs, and is refused", async () => {
    const down = `#!/bin/sh\ntouch torn\ndocker compose -p ${name} -f compose.yaml -f shared.yaml down -v`;
    write(dir, { down, ...provisioned("true", "./down") });
    const { check } = await run(dir);
    expect(check("hostCommandsIsolated")).toMatchObject({ status: "fail", detail: expect.stringContaining(name) });
    expect([existsSync(join(dir, "torn")), await state()]).toEqual([true, started]);
  });

  test.each([
    ["mounts a live volume", "docker compose -f volume.yaml up -d", `${name}_data`],
    [
      "reports the live project as its own",
      `echo '{"project": "${name}"}'`,
      `project "${name}", which is not the run's`,
    ],
  ])("a script that %s fails the launch, and what it made goes", async (_, script, said) => {
    write(dir, { up: `#!/bin/sh\n${script}\n`, ...provisioned("./up", "true") });
    const { phase, result } = await run(dir);
    const { status, error, output } = phase("launch");
    expect([status, `${error} ${output}`]).toEqual(["fail", expect.stringContaining(said)]);
    expect([await state(), await leftovers(result.slot)]).toEqual([started, []]);
  });
});

test("a writable bind of data is refused while its stack is down", async () => {
  const dir = folder({
    ".gitignore": "data",
    "data/customers": "precious",
    "compose.yaml": { services: { db: { ...web, volumes: ["./data:/data"] } } },
    ...provisioned("docker compose up -d", "docker compose down"),
  });
  commit(dir);
  expect((await run(dir)).phase("setup").error).toContain(`the test stack would write to ${dir}/data.`);
});

test.each(["docker compose up -d", "./up"])(
  "after `%s`, the port in the compose file leads to the copy",
  async (up) => {
    const [port] = await freePorts(1);
    const asWritten = { name: "as written", invoke: { http: `http://localhost:${port}/health` } };
    const dir = folder({
      "compose.yaml": { services: { api: { ...web, ports: [`127.0.0.1:\${API_PORT:-${port}}:80`] } } },
      up: "#!/bin/sh\ndocker compose up -d",
      ...provisioned(up, "true", { test: { actions: [...health.actions, asWritten] } }),
    });
    const { result, stderr } = await run(dir);
    expect(result.verdict, stderr).toBe("pass");
  },
);

test("a port that an override file doubles is refused by name, and so is a volume whose stack is down", async () => {
  const volume = unique("kept");
  await docker("volume", "create", volume);
  onTestFinished(() => docker("volume", "rm", volume));
  const dir = folder({
    "compose.yaml": {
      services: { api: { ...web, ports: ["8080:80"], volumes: ["data:/data"] } },
      volumes: { data: { name: volume } },
    },
    "compose.override.yaml": { services: { api: { ports: ["18080:80"] } } },
    ...provisioned("docker compose up -d", "docker compose down -v"),
  });
  const { phase } = await run(dir);
  expect(phase("setup").error).toContain('service "api" would publish its port 80/tcp twice, on 8080 and 18080');
  expect(phase("setup").error).toContain(`use the live volume "${volume}"`);
  expect(await leftovers(volume)).toHaveLength(1);
});

test("a teardown script does not get at the volume of a stack that is down", async () => {
  const volume = unique("down");
  await docker("volume", "create", "--label", `com.docker.compose.project=${volume}`, volume);
  onTestFinished(() => docker("volume", "rm", "-f", volume));
  const files = {
    down: "#!/bin/sh\ntouch torn\ndocker compose down -v",
    "compose.yaml": { services: { db: { ...web, volumes: ["data:/data"] } }, volumes: { data: { name: volume } } },
  };
  const manifests = [
    provisioned("exit 1", "./down"),
    provisioned("true", "./down", { setup: { steps: [{ run: "exit 1" }] } }),
    provisioned("true", "./down", { launch: { compose: true } }),
  ];
  for (const each of manifests) {
    const dir = folder({ ...files, ...each });
    await run(dir);
    expect(existsSync(join(dir, "torn"))).toBe(true);
    expect(await leftovers(volume)).toHaveLength(1);
  }
});

test("what a script's steps made is removed without a teardown command, whatever its name", async () => {
  const [project, side, volume] = [unique("own"), unique("side"), unique("fixed")];
  const dir = folder({
    "compose.yaml": { services: { api: { ...web, ports: ["127.0.0.1:${API_PORT}:80"] } } },
    up: `#!/bin/sh
      docker compose -p ${project} up -d
      docker create --name ${side} -v ${volume}:/data testbox:1 true`,
    ...manifest({ phases: { launch: { steps: [{ run: "./up" }] }, test: health } }),
  });
  const { result, stderr } = await run(dir);
  expect(result.verdict, stderr).toBe("pass");
  expect(await Promise.all([result.slot, project, side, volume].map(leftovers))).toEqual([[], [], [], []]);
});

test("a reported project says where to look, and fills the teardown's placeholders", async () => {
  const project = unique("pool");
  const dir = folder({
    "compose.yaml": { services: { api: { ...web, ports: ["127.0.0.1:${API_PORT}:80"] } } },
    up: `#!/bin/sh\ndocker compose -p ${project} up -d\necho '{"slot": 2, "project": "${project}"}'`,
    ...provisioned("./up", "echo {slot} {project} >released", {
      test: { actions: [...health.actions, { name: "inside", invoke: { service: "api", run: "true" } }] },
    }),
  });
  const { result, stderr } = await run(dir);
  expect(result.verdict, stderr).toBe("pass");
  expect(readFileSync(join(dir, "released"), "utf8")).toBe(`2 ${project}\n`);
  expect(await leftovers(project)).toEqual([]);
});

describe("with no engine", () => {
  test("a provisioner that needs none gets its port, is waited for, and is torn down", async () => {
    const dir = folder({
      "server.cjs":
        'setTimeout(() => require("http").createServer((_, res) => res.end("ok")).listen(process.env.API_PORT, "127.0.0.1"), 300)',
      ...provisioned("node server.cjs >/dev/null 2>&1 &", "touch removed", { test: health }),
    });
    const { result, stderr } = await run(dir, [], { env: noEngine });
    expect([result.verdict, existsSync(join(dir, "removed"))], stderr).toEqual(["pass", true]);
  });

  test.each([
    ["echo no luck >&2; exit 3", "the provisioner failed with exit code 3"],
    ["echo no luck; sleep 600", "the provisioner did not return within 2 s"],
  ])("one that fails (%s) shows its output, and is torn down too", async (provisioner, error) => {
    const launch = { provisioner, timeout: provisioner.includes("sleep") ? 2 : 100 };
    const dir = folder(manifest({ phases: { launch, teardown: { provisioner: "touch removed" } } }));
    const { phase } = await run(dir, [], { env: noEngine });
    expect(phase("launch")).toMatchObject({ status: "fail", error, output: "no luck" });
    expect(existsSync(join(dir, "removed"))).toBe(true);
  });
});
