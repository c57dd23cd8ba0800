import { expect, onTestFinished, test } from "vitest";
import { PortLeases } from "../../src/host/ports.js";
import { run } from "../support/cli.js";
import { docker, leftovers, startLive } from "../support/docker.js";
import { folder, unique } from "../support/repo.js";
import { assertionsOf, doing, idle, repo, said } from "./support.js";

/** A provisioner that testenv cannot read beforehand, and that starts one container for each set of flags. */
function script(...containers) {
  const start = (flags, index) =>
    `docker run -d --name "$COMPOSE_PROJECT_NAME-${index}" --label "com.docker.compose.project=$COMPOSE_PROJECT_NAME" ${flags} testbox:1 sleep 600 >&2`;
  return { "up.sh": ["#!/bin/sh -e", ...containers.map(start), ""].join("\n") };
}

async function leasePorts(count) {
  const leases = new PortLeases();
  onTestFinished(() => leases.close());
  return Promise.all(Array.from({ length: count }, () => leases.lease()));
}

test("the counts, the project's name and the ports of an isolated stack are as the engine has them", async () => {
  const services = { web: { ...idle, ports: ["8080:80"] }, migrate: { ...idle, command: "true" } };
  const assert = [
    { type: "containers_running", count: 1 },
    { type: "containers_running", count: 2 },
    { type: "containers_remaining", count: 0 },
    ...["{project}", "*-test-*", "^repo.+-test-", "repo", "^live", "("].map((pattern) => ({
      type: "docker_project_name",
      pattern,
    })),
    { type: "ports_disjoint_from_live" },
    { type: "fully_projected_ports" },
  ];
  const teardown = { assert: [{ type: "containers_remaining", count: 0 }] };
  const { dir, name } = repo(
    { phases: { launch: { compose: "compose.yaml" }, await_ready: { assert }, teardown } },
    { "compose.yaml": { services } },
  );
  const outcome = await run(dir);
  const short = (text) => text.replaceAll(`${name}-test-SLOT`, "P");
  const both = "P-migrate-1 (exited), P-web-1 (running)";
  expect(assertionsOf(outcome, "await_ready").map(short)).toEqual([
    `pass: 1 container running in project P: ${both}`,
    `fail: expected 2, found 1 container running in project P: ${both}`,
    `fail: expected 0, found 2 containers left in project P: ${both}`,
    "pass: project P matches P",
    "pass: project P matches *-test-*",
    "pass: project P matches ^repo.+-test-",
    "fail: project P does not match repo",
    "fail: project P does not match ^live",
    expect.stringMatching(/^error: .*Invalid regular expression/),
    expect.stringMatching(/^pass: none of the run's ports \(\d+\/tcp\) is among the \d+ ports? of \d+ other container/),
    expect.stringMatching(/^pass: each port is published once, on a port that the run chose: P-web-1 80\/tcp on \d+$/),
  ]);
  expect(assertionsOf(outcome, "teardown").map(short)).toEqual(["pass: 0 containers left in project P"]);
  expect(short(said(outcome.check("distinctDockerProject"), outcome))).toBe(
    "pass: the run has 2 containers in project P, which was empty before",
  );
  expect(outcome.phase("setup").isolationChecks.map(({ status }) => status)).toEqual([
    ...Array(5).fill("pass"),
    "skip",
  ]);
});

test("replicas on a leased range are fully projected", async () => {
  const web = { ...idle, ports: ["8080-8081:80"], deploy: { replicas: 2 } };
  const { dir } = repo({ phases: { launch: { compose: "compose.yaml" } } }, { "compose.yaml": { services: { web } } });
  const { status, detail } = (await run(dir)).check("fullyProjectedPorts");
  expect([status, detail]).toEqual(["pass", expect.stringMatching(/web-1 80\/tcp on \d+-\d+, .*web-2 80/)]);
});

test("a doubled port, and one left to the engine, are not fully projected", async () => {
  const [one, two] = await leasePorts(2);
  const launch = { provisioner: "./up.sh" };
  const files = script(`-p 127.0.0.1:${one}:80 -p 127.0.0.1:${two}:80`, "-p 127.0.0.1::81", "--expose 82 -P");
  const outcome = await run(repo({ phases: { launch } }, files).dir);
  const { status, detail } = outcome.check("fullyProjectedPorts");
  expect(detail).toContain(`-0 publishes 80/tcp more than once, on ${one} and ${two}`);
  expect(detail).toContain("-1 publishes 81/tcp on a port that the engine chose");
  expect(detail).toContain("-2 publishes 82/tcp on a port that the engine chose");
  expect(status).toBe("fail");
});

test("fully_projected_ports looks at the engine in the phase that asks", async () => {
  const late = doing("docker run -d --label dev.testenv.slot={slot} -p 127.0.0.1::80 testbox:1 sleep 600");
  const test = { ...late, assert: [{ type: "fully_projected_ports" }] };
  const outcome = await run(repo({ phases: { launch: { provisioner: "./up.sh" }, test } }, script("")).dir);
  expect(outcome.check("fullyProjectedPorts").status).toBe("pass");
  expect(assertionsOf(outcome, "test")).toEqual([
    expect.stringMatching(/^fail: .* 80\/tcp on a port that the engine chose$/),
  ]);
});

test("what the user's teardown leaves is counted, though testenv then removes it", async () => {
  const teardown = { provisioner: "docker rm -f {project}-0", assert: [{ type: "containers_remaining", count: 0 }] };
  const outcome = await run(repo({ phases: { launch: { provisioner: "./up.sh" }, teardown } }, script("", "")).dir);
  expect(assertionsOf(outcome, "teardown")).toEqual([
    expect.stringMatching(/^fail: expected 0, found 1 container left/),
  ]);
  expect(await leftovers(outcome.result.slot)).toEqual([]);
});

test("a port that a stopped live container needs back is not disjoint", async () => {
  const [port] = await leasePorts(1);
  const name = unique("live");
  const services = { web: { ...idle, container_name: name, ports: [`127.0.0.1:${port}:80`] } };
  await startLive(folder({ "compose.yaml": { name, services } }));
  await docker("stop", "-t", "0", name);
  const squat = doing(`docker run -d --label dev.testenv.slot={slot} -p 127.0.0.1:${port}:80 testbox:1 sleep 600`);
  const test = { ...squat, assert: [{ type: "ports_disjoint_from_live" }] };
  const outcome = await run(repo({ repo: name, phases: { test } }).dir);
  expect(assertionsOf(outcome, "test")).toEqual([`fail: port ${port}/tcp is also ${name}'s`]);
});

test("a launch into the live stack's project is not distinct", async () => {
  const name = unique("live");
  await startLive(folder({ "compose.yaml": { name, services: { db: idle } } }));
  const files = script(`--label dev.testenv.slot=$TESTENV_SLOT --label com.docker.compose.project=${name}`);
  const outcome = await run(
    repo({ repo: name, phases: { launch: { steps: [{ run: "./up.sh", isolate: false }] } } }, files).dir,
  );
  expect(outcome.check("distinctDockerProject")).toMatchObject({
    status: "fail",
    detail: `the launch used project ${name}, which is the live stack's`,
  });
});

test("each check of setup fails when a provisioner's compose file shares that thing with the live stack", async () => {
  const [port] = await leasePorts(1);
  const name = unique("live");
  const db = {
    ...idle,
    container_name: name,
    ports: [`127.0.0.1:${port}:80`],
    volumes: ["data:/data", "./files:/files"],
  };
  const compose = { name, services: { db }, volumes: { data: { name } }, networks: { default: { name } } };
  const launch = { provisioner: "docker compose -p {project} up -d" };
  const { dir } = repo({ phases: { launch } }, { "compose.yaml": compose, "files/a": "" });
  await startLive(dir);
  const outcome = await run(dir);
  const disjoint = outcome.phase("setup").isolationChecks.filter(({ check }) => check.startsWith("disjoint"));
  expect(disjoint.map(({ status }) => status)).toEqual(Array(5).fill("fail"));
  expect(outcome.check("liveStackUnmodified").status).toBe("pass");
});
