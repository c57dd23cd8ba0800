import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { startLive } from "../support/docker.js";
import { folder, manifest, unique, write } from "../support/repo.js";
import { listen } from "./suite.js";

const web = { image: "testbox:1", command: "httpd -f -vv -p 80 -h /www", ports: ["127.0.0.1::80"], init: true };

async function runIn(dir, repo, actions, top = {}) {
  const listed = Object.entries(actions).map(([name, action]) => ({ name, ...action }));
  const phases = { launch: { compose: "compose.yaml" }, test: { policy: "run-all", actions: listed } };
  write(dir, manifest({ repo, ...top, phases }));
  const ran = await run(dir);
  const told = ran.result.actions.map(({ name, status, reason }) => [name, reason ? `${status}: ${reason}` : status]);
  return { ...ran, told: Object.fromEntries(told) };
}

test("commands run in a service, and their reports and artifacts are read there", async () => {
  const dir = folder({ "compose.yaml": { services: { web, tools: { image: "testbox:1", profiles: ["tools"] } } } });
  const inWeb = (command, more) => ({ invoke: { run: command, service: "web", ...more } });
  const report = `echo '<testsuite><testcase name="a"/></testsuite>' > report.xml`;
  const ran = await runIn(
    dir,
    unique("repo"),
    {
      values: {
        ...inWeb('echo {param.q} "$OWN" $TESTENV_SLOT $PWD', { env: { OWN: "{profile}" }, cwd: "/www" }),
        expect: { equals: "a'b; c default {slot} /www" },
      },
      fails: inWeb("echo why >&2; exit 3"),
      junit: { ...inWeb(report, { cwd: "/tmp" }), junit: "*.xml", artifacts: "/tmp/report.xml" },
      stale: { ...inWeb("true"), junit: "/tmp/*.xml" },
      slowClock: { ...inWeb(`${report}; touch -t 200101010000 report.xml`, { cwd: "/tmp" }), junit: "*.xml" },
      oneOff: { ...inWeb(report, { service: "tools", cwd: "/tmp" }), junit: "report.xml" },
    },
    { params: { q: "a'b; c" } },
  );
  expect(ran.told).toEqual({
    values: "pass",
    fails: "fail: expected exit code 0, got exit code 3",
    junit: "pass",
    stale: "error: the JUnit report tmp/report.xml is stale: the command did not write it",
    slowClock: "pass",
    oneOff: "pass",
  });
  expect(ran.action("fails")).toMatchObject({ service: "web", actual: "exit code 3\nwhy" });
  expect(ran.action("junit")).toMatchObject({ tests: [{ name: "a" }], artifacts: ["artifacts/junit/tmp/report.xml"] });
});

test("only GET and HEAD to live-NAME reach the live stack, however its port is spelt and on every hop", async () => {
  const repo = unique("repo");
  const dir = folder({ "compose.yaml": { name: repo, services: { web } } });
  const compose = await startLive(dir);
  const port = (await compose("port", "web", "80")).stdout.split(":").at(-1);
  const bounce = await listen((_, response) => response.writeHead(307, { location: `//localhost:${port}/x` }).end());
  const hosts = [
    "localhost",
    "LOCALHOST.",
    "a.localhost",
    "127.0.0.1",
    "127.1",
    "2130706433",
    "0.0.0.0",
    "[::1]",
    "[::ffff:127.0.0.1]",
  ];
  const refused = {
    ...Object.fromEntries(hosts.map((host) => [host, { invoke: { http: `http://${host}:${port}/x` } }])),
    port: { invoke: { http: `:${port}/x` } },
    target: { invoke: { http: "POST slip/x" } },
    redirect: { invoke: { http: bounce.url, followRedirects: true } },
    tool: { invoke: { tool: "x" }, connection: "shadow.slip" },
  };
  const ran = await runIn(
    dir,
    repo,
    {
      ...refused,
      read: { invoke: { http: "live-web/health" }, expect: { within: 30 } },
      write: { invoke: { http: "PUT live-web/x" } },
      unknown: { invoke: { http: "live-db/x" } },
      ours: { invoke: { http: "web/health" } },
    },
    { targets: { slip: `http://127.0.0.1:${port}` }, connections: { shadow: { slip: { url: "slip/x" } } } },
  );
  const refusal = expect.stringMatching(`^fail: .* was not sent: port ${port} belongs to the live stack`);
  expect(ran.told).toEqual({
    ...Object.fromEntries(Object.keys(refused).map((name) => [name, refusal])),
    read: "pass",
    write: `fail: PUT http://127.0.0.1:${port}/x was not sent: the live stack takes only GET and HEAD`,
    unknown: `error: the live stack (${repo}) has no running service "db" that publishes a port`,
    ours: "pass",
  });
  const { stdout: log } = await compose("logs");
  expect([...new Set(log.match(/url:\S+/g))]).toEqual(["url:/health"]);
});
