import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { run, testenv, testenvJson } from "../support/cli.js";
import { clusterLeftovers, clusterRepo, job, testing, workload } from "../support/cluster.js";
import { unique } from "../support/repo.js";
import { SERVE, warnings } from "../support/stack.js";
import { expectTerminal } from "../support/terminal.js";
import { scratchOf } from "../support/traces.js";

const told = ({ actions }) =>
  Object.fromEntries(actions.map(({ name, status, reason }) => [name, reason ? `${status}: ${reason}` : status]));
const text = async (url) => (await fetch(url)).text();

describe("a kept stack of every kind of workload", () => {
  const slot = unique("kept");
  const cleanups = [];
  const [api, apiService] = workload("api", `echo started; nc -ll -p 7000 -e cat & ${SERVE}`, {
    container: { envFrom: [{ configMapRef: { name: "settings" } }], ports: [{ name: "web", containerPort: 8080 }] },
    pod: { initContainers: [{ name: "prepare", image: "testbox:1", command: ["echo", "prepared"] }] },
    service: {
      type: "NodePort",
      ports: [
        { name: "web", port: 18431, targetPort: "web", nodePort: 30016 },
        { name: "echo", port: 7000 },
      ],
    },
  });
  // The kubelet's first probe fails, and by the files its second would come an hour later.
  const [db, dbService] = workload("db", `sleep 2; ${SERVE}`, {
    container: {
      readinessProbe: { httpGet: { path: "/health", port: 8080 }, periodSeconds: 3600 },
      volumeMounts: [{ name: "data", mountPath: "/data" }],
    },
  });
  const claim = {
    metadata: { name: "data" },
    spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Mi" } } },
  };
  const settings = (GREETING) => ({
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "settings" },
    data: { GREETING },
  });
  const objects = [
    api,
    apiService,
    { ...db, kind: "StatefulSet", spec: { ...db.spec, serviceName: "db", volumeClaimTemplates: [claim] } },
    dbService,
    { ...workload("agent", "exec sleep 1000")[0], kind: "DaemonSet" },
    job("seed", "echo seeded", { spec: { ttlSecondsAfterFinished: 0 } }),
    {
      ...job("nightly"),
      kind: "CronJob",
      spec: { schedule: "0 0 29 2 *", jobTemplate: { spec: job("nightly", "false").spec } },
    },
  ];
  const inApi = (command, more) => ({ invoke: { run: command, service: "api", ...more } });
  const report = `echo '<testsuite><testcase name="a"/></testsuite>' > report.xml`;
  const actions = {
    target: { invoke: { http: "api/health" }, expect: { equals: "ok" } },
    inside: inApi("wget -qO- http://db:8080/health"),
    values: {
      ...inApi('echo {param.q} "$OWN" $GREETING $TESTENV_SLOT $PWD', { env: { OWN: "two\nlines" }, cwd: "/www" }),
      expect: { equals: "a'b; $c two\nlines hello {slot} /www" },
    },
    fails: inApi("echo why >&2; exit 3"),
    slow: { ...inApi("sleep 987 & sleep 987"), timeout: 1 },
    ended: inApi("! ps | grep 'sleep [9]87'"),
    junit: { ...inApi(report, { cwd: "/tmp" }), junit: "*.xml", artifacts: "/tmp/report.xml" },
    stale: { ...inApi("true"), junit: "/tmp/*.xml" },
    oneOff: { ...inApi(report, { service: "nightly", env: { "log.level": "1" } }), junit: "**/*.xml" },
    host: {
      invoke: {
        run: "curl -f localhost:18431/health && curl -f localhost:30016/health && curl -f 127.0.0.1:$TESTENV_PORT_DB/health",
      },
    },
  };
  let dir, ports;

  beforeAll(async () => {
    const params = { q: "a'b; $c" };
    dir = clusterRepo([...objects, settings("hello")], { actions, params, cleanup: (it) => cleanups.push(it) });
    const up = await testenv(dir, ["up", "--slot", slot]);
    if (up.exitCode !== 0) throw new Error(up.all);
    const { layout } = JSON.parse(readFileSync(join(scratchOf(slot), "record.json"), "utf8"));
    ports = layout.services.api.ports.map(({ port }) => port);
  });
  afterAll(async () => {
    if (existsSync(scratchOf(slot))) await testenv(dir, ["down"]);
    for (const cleanup of cleanups) cleanup();
  });

  test("takes requests and commands, and gives up reports and artifacts", async () => {
    const { json: result } = await testenvJson(dir, ["test"]);
    expect(told(result)).toEqual({
      ...Object.fromEntries(Object.keys(actions).map((name) => [name, "pass"])),
      fails: "fail: expected exit code 0, got exit code 3",
      slow: expect.stringMatching(/^(fail|error): .*1 s/),
      stale: "error: the JUnit report tmp/report.xml is stale: the command did not write it",
    });
    const junit = result.actions.find(({ name }) => name === "junit");
    expect(junit).toMatchObject({ tests: [{ name: "a" }], artifacts: ["artifacts/junit/tmp/report.xml"] });
  });

  test("exec passes on the input, its end, the exit code and a terminal", async () => {
    const exit = await testenv(dir, ["exec", "db", "sh", "-c", "wc -c; exit 4"], { input: Buffer.alloc(300_000) });
    expect([exit.exitCode, exit.all]).toEqual([4, "300000"]);
    await expectTerminal(dir, "db");
  });

  test("a port carries any bytes, also to a client that has finished sending", async () => {
    const bytes = randomBytes(3_000_000);
    const socket = connect({ host: "127.0.0.1", port: ports[1], allowHalfOpen: true }).end(bytes);
    expect((await buffer(socket)).equals(bytes)).toBe(true);
  });

  test("logs has init containers and finished Jobs", async () => {
    expect((await testenv(dir, ["logs", "api", "seed"])).all.split("\n")).toEqual([
      "api  | --- init container prepare ---",
      "api  | prepared",
      "api  | --- container api ---",
      "api  | started",
      "seed | seeded",
    ]);
  });

  test("its ports and a followed log outlast a restart, which replaces the pod", async () => {
    const following = testenv(dir, ["logs", "--follow", "api"]);
    onTestFinished(() => following.kill());
    let output = "";
    following.stdout.on("data", (chunk) => {
      output += chunk;
    });
    await expect.poll(() => output).toContain("started");
    expect((await testenv(dir, ["restart", "api"])).exitCode).toBe(0);
    await expect.poll(() => output.match(/started/g)).toHaveLength(2);
    await expect.poll(() => text(`http://127.0.0.1:${ports[0]}/health`)).toBe("ok\n");
  });

  test("down goes to the cluster that it was started on, whatever kubectl's settings are now", async () => {
    const down = await testenv(dir, ["down"], { env: { KUBECONFIG: "/dev/null" } });
    expect([down.exitCode, down.all]).toEqual([0, expect.any(String)]);
    expect(await clusterLeftovers(slot)).toEqual([]);
    await expect(fetch(`http://127.0.0.1:${ports[0]}`)).rejects.toThrow();
  });
});

test("a crash for want of another service is a warning; a failed liveness probe, or a crash in the last test, fails the run", async () => {
  // It turns the first caller away, however late that starts.
  const db = workload(
    "db",
    "mkdir /tmp/www; httpd -f -vv -p 8080 -h /tmp/www 2>/tmp/log & until grep -q response:404 /tmp/log; do sleep 0.1; done; cp /www/health /tmp/www; wait",
  );
  const needy = workload("needy", `wget -qO- http://db:8080/health || exit 9; ${SERVE}`);
  const [worker] = workload("worker", "until [ -e /tmp/stop ]; do sleep 0.5; done; echo last words; exit 7");
  const livenessProbe = {
    exec: { command: ["test", "!", "-e", "/tmp/hung"] },
    periodSeconds: 2,
    timeoutSeconds: 30,
    failureThreshold: 1,
  };
  const [hung] = workload("hung", "exec sleep 1000", { container: { livenessProbe } });
  const [optional] = workload("optional", "exit 4");
  const ran = await run(
    clusterRepo([...db, ...needy, hung, optional, worker], {
      launch: { mayFail: ["optional"] },
      actions: {
        hang: { invoke: { run: "touch /tmp/hung; sleep 100", service: "hung" }, expect: { exitCode: 137 } },
        needy: { invoke: { http: "needy/health" } },
        stop: { invoke: { run: "touch /tmp/stop; sleep 100", service: "worker" }, expect: { exitCode: 137 } },
      },
    }),
  );
  expect(ran.result.actions).toMatchObject([
    { name: "hang", status: "pass" },
    { name: "needy", status: "pass" },
    { name: "stop", status: "pass" },
    { status: "fail", reason: expect.stringContaining("service hung failed its liveness probe") },
    {
      status: "fail",
      reason: expect.stringContaining("service worker exited with code 7"),
      logTail: { text: "last words" },
    },
  ]);
  expect(warnings(ran)).toContainEqual(expect.stringMatching(/needy\S* crashed/));
  expect(warnings(ran)).toContain("service optional exited with code 4, which launch.mayFail allows");
});

test("deployStack gives addresses, logs and commands", async () => {
  const stack = await testing().deployStack({ dir: clusterRepo(workload("web", `echo up; sleep 1; ${SERVE}`)) });
  onTestFinished(() => stack.destroy());
  expect(await text(`${stack.url("web")}/health`)).toBe("ok\n");
  expect(await stack.exec("web", "cat /www/health")).toMatchObject({ exitCode: 0, stdout: "ok\n" });
  expect(await stack.logs("web")).toBe("up\n");
  await stack.destroy();
  expect(await clusterLeftovers(stack.env)).toEqual([]);
});
