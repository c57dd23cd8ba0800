import { createSocket } from "node:dgram";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { dockerHostAddress } from "../../src/testing/host-address.js";
import { listen } from "../actions/suite.js";
import { run } from "../support/cli.js";
import { leftovers, startLive } from "../support/docker.js";
import { engineFront } from "../support/engine-front.js";
import { freePorts } from "../support/ports.js";
import { folder, unique } from "../support/repo.js";
import { box, stackRepo, warnings } from "../support/stack.js";

const extra_hosts = ["host.docker.internal:host-gateway", "main:host-gateway"];
const udpEcho = 'const s = dgram.createSocket("udp4", (m, r) => s.send(process.env.WHO, r.port, r.address)).bind(53)';
const says = (service, script, contains) => ({ invoke: { service, run: script }, expect: { contains, within: 20 } });
const told = ({ result }) => Object.fromEntries(result.actions.map((it) => [it.name, it.reason ?? it.status]));
const allPass = (actions) => Object.fromEntries(Object.keys(actions).map((name) => [name, "pass"]));
const site = (port, more) =>
  box("echo $WHO >/www/who; exec httpd -f -v -p 80 -h /www", {
    environment: { WHO: "${WHO:-copy}" },
    ports: [`${port}:80`],
    ...more,
  });

test("by any name for the host a container finds the copy on the stack's ports, no live port, and every other", async () => {
  const [db, dns, admin, later] = await freePorts(4);
  const statsd = createSocket("udp4", (_, from) => statsd.send("host", from.port, from.address));
  await once(statsd.bind(0, await dockerHostAddress()), "listening");
  onTestFinished(() => statsd.close());
  const ask = (port) =>
    `node -e 'dgram.createSocket("udp4", (m) => process.exit(console.log(String(m)))).send("?", ${port}, "main"); setTimeout(process.exit, 3000)'`;
  const compose = {
    name: unique("live"),
    services: {
      db: site(db, { networks: ["back"] }),
      admin: site(admin, { profiles: ["tools"] }),
      dns: {
        image: "realbox:1",
        command: ["node", "-e", udpEcho],
        environment: { WHO: "${WHO:-copy}" },
        ports: [`${dns}:53/udp`],
        extra_hosts,
        networks: ["front"],
      },
      web: box(`until wget -qO /tmp/first http://main:${db}/who; do sleep 0.1; done; sleep 600`, {
        extra_hosts,
        networks: ["front"],
      }),
      job: { image: "testbox:1", command: "true", extra_hosts, networks: ["front"] },
    },
    networks: { front: { ipam: { config: [{ subnet: "10.78.0.0/24", ip_range: "10.78.0.128/25" }] } }, back: {} },
  };
  const actions = {
    "from its start": says("web", "cat /tmp/first", "copy"),
    "one-off": says("job", `wget -qO- http://host.docker.internal:${db}/who`, "copy"),
    "other live port": says("web", `wget -qO- http://main:${admin}/who 2>&1 || true`, "refused"),
    udp: says("dns", ask(dns), "copy"),
    "udp on the host": says("dns", ask(statsd.address().port), "host"),
    open: {
      invoke: {
        run: `node -e 'http.createServer((_, s) => s.end("later")).listen(${later})' >/dev/null 2>&1 &`,
        isolate: false,
      },
    },
    "opened later": says("web", `wget -qO- http://host.docker.internal:${later}/`, "later"),
    "a command's container": {
      invoke: {
        run: [
          `ask() { docker run --rm --add-host main:host-gateway --network $1 testbox:1 wget -qO- http://main:$2/who 2>&1; }`,
          "docker network create $TESTENV_SLOT-own >/dev/null",
          `echo $(ask default ${db}; ask $TESTENV_SLOT-own ${db}; ask default ${later}; echo; ask default ${admin} | grep -o refused)`,
          "docker network rm $TESTENV_SLOT-own",
        ].join("\n"),
      },
      expect: { contains: "copy copy later refused" },
    },
    "own request": { invoke: { http: `http://localhost:${db}/who` }, expect: { contains: "copy" } },
  };
  const dir = stackRepo(compose, { actions });
  const live = await startLive(dir, { args: ["--profile", "tools"], env: { WHO: "live" } });
  await expect.poll(async () => (await live("logs", "db")).stdout, { timeout: 20_000 }).toContain("response:200");
  const before = (await live("logs", "db", "admin")).stdout.split("\n").sort();

  const ran = await run(dir);
  expect(told(ran), ran.stderr).toEqual(allPass(actions));
  expect([ran.exitCode, warnings(ran)], ran.stderr).toEqual([0, [expect.stringContaining("network front moves")]]);
  expect((await live("logs", "db", "admin")).stdout.split("\n").sort()).toEqual(before);
  expect(await leftovers(ran.result.slot)).toEqual([]);
});

test("where the router cannot start, a name for the host leads nowhere rather than to a live port", async () => {
  const live = await listen(undefined, { host: "0.0.0.0" });
  const front = await engineFront({ path: `${folder()}/engine.sock`, cut: /^POST \S+\/images\/create\S+host\.router/ });
  const actions = { closed: says("web", `wget -qO- http://main:${live.port}/ 2>&1 || true`, "unreachable") };
  const compose = { services: { web: box("sleep 600", { extra_hosts: ["main:host-gateway"] }) } };
  const dir = stackRepo(compose, { actions, live: { targets: { api: live.url } } });
  const ran = await run(dir, [], { env: { DOCKER_HOST: front.host } });
  expect([told(ran), live.seen], ran.stderr).toEqual([allPass(actions), []]);
  expect(warnings(ran)).toEqual([expect.stringContaining(`share: ["host-port:${live.port}"]`)]);
});

test("behind the egress proxy, the stack's port on an allowed name for the host leads to the copy", async () => {
  const [port] = await freePorts(1);
  const holder = await listen(undefined, { host: "0.0.0.0", port });
  const actions = { copy: says("db", `wget -qO- http://host.docker.internal:${port}/who`, "copy") };
  const phases = { launch: { compose: true, egress: { allow: ["host.docker.internal"] } } };
  const dir = stackRepo({ services: { db: site(port) } }, { actions, phases });
  const ran = await run(dir, [], { env: { TESTENV_GATE_IMAGE: "realbox:1" } });
  expect([told(ran), holder.seen], ran.stderr).toEqual([allPass(actions), []]);
});

test("requests and redirects to the stack's own port reach the copy under their Host, whoever holds that port", async () => {
  const [port] = await freePorts(1);
  const holder = await listen(undefined, { host: "::", port });
  const cgi = "Content-Type: text/plain\\r\\n\\r\\n";
  const files = {
    "cgi/host": `#!/bin/sh\nprintf "${cgi}$REQUEST_METHOD $HTTP_HOST"`,
    "cgi/go": `#!/bin/sh\nprintf "Status: 302 Found\\r\\nLocation: http://localhost:${port}/cgi-bin/host\\r\\n\\r\\n"`,
  };
  const answers = (http, equals) => ({ invoke: { http, followRedirects: true }, expect: { equals } });
  const actions = {
    redirect: answers("web/cgi-bin/go", `GET localhost:${port}`),
    ipv6: answers(`http://[::1]:${port}/cgi-bin/host`, `GET [::1]:${port}`),
    write: answers(`POST http://127.0.0.1:${port}/cgi-bin/host`, `POST 127.0.0.1:${port}`),
    live: answers("live-web/health", "{}"),
  };
  const compose = { services: { web: site(port, { volumes: ["./cgi:/www/cgi-bin:ro"] }) } };
  const missing = { invoke: { http: `:${port}/missing` } };
  const live = { targets: { web: `http://localhost:${port}` } };
  const ran = await run(stackRepo(compose, { actions: { ...actions, missing }, files, live }));
  expect(told(ran), ran.stderr).toEqual({ ...allPass(actions), missing: expect.stringContaining("404") });
  expect([ran.action("missing").service, holder.seen]).toEqual(["web", ["GET /health"]]);
});
