import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer as createTlsServer } from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { dockerHostAddress } from "../../src/testing/host-address.js";
import { run, testenv, testenvJson } from "../support/cli.js";
import { docker, leftovers } from "../support/docker.js";
import { folder, manifest, unique } from "../support/repo.js";

const gateImage = { TESTENV_GATE_IMAGE: "realbox:1" };
const idle = { image: "testbox:1", command: "sleep 600" };
const inside = (name, service, script, expected) => ({ name, invoke: { service, run: script }, expect: expected });

async function listen(server) {
  await once(server.listen(0, "0.0.0.0"), "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

test("with nothing allowed, a stack of fixed addresses, replicas, shared namespaces and UDP still works", async () => {
  const echoUdp = 'const s = dgram.createSocket("udp4", (m, r) => s.send("echo " + m, r.port, r.address)).bind(5353)';
  const health = "wget -qO- http://127.0.0.1:81/health";
  const dir = folder({
    "compose.yaml": {
      services: {
        db: {
          image: "testbox:1",
          command: "httpd -f -p 127.0.0.1:81 -h /www",
          healthcheck: { test: health },
          networks: { default: { ipv4_address: "10.77.0.2" } },
        },
        beside: { image: "testbox:1", command: "httpd -f -p 82 -h /www", network_mode: "service:db" },
        web: { image: "testbox:1", command: "httpd -f -p 80 -h /www", ports: ["80"], deploy: { replicas: 2 } },
        udp: {
          image: "realbox:1",
          command: ["node", "-e", `${echoUdp}; net.createServer().listen(80)`],
          ports: ["5353/udp", "80"],
        },
        job: { image: "testbox:1", command: "true" },
      },
      networks: { default: { ipam: { config: [{ subnet: "10.77.0.0/24", ip_range: "10.77.0.128/25" }] } } },
    },
    ...manifest({
      phases: {
        launch: { compose: true, egress: { allow: [] } },
        test: {
          actions: [
            { name: "replica", invoke: { http: "web/health" } },
            { name: "tcp first", invoke: { run: "echo {udp_80_port}" } },
            inside("shared namespace", "web", "wget -qO- http://db:82/health", { contains: "ok" }),
            inside("one-off", "job", "wget -qO- http://web/health; wget -qO- http://{docker_host}:9/", {
              exitCode: 1,
              contains: "ok",
            }),
            inside("mail", "beside", "nc mail.invalid 25"),
          ],
        },
      },
    }),
  });
  const env = gateImage;
  const up = await testenvJson(dir, ["up"], { env });
  onTestFinished(() => testenv(dir, ["down"]));
  expect(up.exitCode, up.stderr).toBe(0);

  const { stdout, all } = await testenv(dir, ["test", "--output", "result.json"], { env });
  const { actions, events, slot } = JSON.parse(readFileSync(join(dir, "result.json"), "utf8"));
  expect(
    actions.map(({ status }) => status),
    all,
  ).toEqual(["pass", "pass", "pass", "pass", "fail"]);
  expect(
    events.filter(({ type }) => type === "egress.deny").map(({ action, payload }) => [action, payload.service]),
  ).toEqual([
    ["one-off", "job"],
    ["mail", "db"],
  ]);
  expect(stdout).toContain("was denied mail.invalid: it is not in egress.allow");

  const published = await docker("ps", "--filter", `name=${slot}`, "--format", "{{.Ports}}");
  const socket = createSocket("udp4");
  onTestFinished(() => socket.close());
  socket.send("ping", Number(/:(\d+)->\d+\/udp/.exec(published)[1]), "127.0.0.1");
  expect(String((await once(socket, "message"))[0])).toBe("echo ping");

  expect((await testenv(dir, ["down"])).exitCode).toBe(0);
  expect(await leftovers(slot)).toEqual([]);
});

test("programs that know no proxy reach allowed hosts, and the secret is in nothing that the run keeps", async () => {
  const secret = unique("real-secret-");
  const dir = folder();
  await execa({
    cwd: dir,
  })`openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=api.invalid -days 2`;
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(dir, name)));
  const received = [];
  const api = await listen(
    createTlsServer({ key, cert }, ({ headers }, response) =>
      response.end(`got ${received.push(headers.key) && headers.key}`),
    ),
  );
  const mail = await listen(createServer((socket) => socket.end("220 ready\n")));
  const curl = (scheme) => `curl -sSk --noproxy '*' -H "key: $(cat /run/secrets/key)" ${scheme}://api.invalid:${api}/`;
  const repo = folder({
    "app.env": `COPY=${secret}`,
    "compose.yaml": {
      services: {
        app: {
          image: "realbox:1",
          command: "sleep 600",
          env_file: "app.env",
          secrets: ["key"],
          extra_hosts: ["api.invalid:host-gateway", "mail.invalid:host-gateway"],
        },
      },
      secrets: { key: { environment: "API_KEY" } },
    },
    ...manifest({
      requires: { secrets: ["API_KEY"] },
      phases: {
        launch: {
          compose: true,
          egress: {
            allow: [`api.invalid:${api}`, `mail.invalid:${mail}`],
            credentials: [{ secret: "API_KEY", hosts: ["api.invalid"], tls: true }],
          },
          assert: [{ type: "containers_running", count: 1 }],
        },
        test: {
          actions: [
            inside("onward", "app", curl("http"), { contains: "got testenv-placeholder-" }),
            inside("end to end", "app", curl("https"), { contains: "got testenv-placeholder-" }),
            inside("server first", "app", `bash -c 'cat </dev/tcp/mail.invalid/${mail}'`, { contains: "220 ready" }),
            inside("same placeholder", "app", 'test "$COPY" = "$(cat /run/secrets/key)" -a "$COPY" = {secret.API_KEY}'),
          ],
        },
      },
    }),
  });
  const env = { ...gateImage, API_KEY: secret, NODE_EXTRA_CA_CERTS: join(dir, "cert") };
  const { exitCode, all, stderr, folder: kept } = await run(repo, [], { env });
  expect(exitCode, stderr).toBe(0);
  expect(received).toEqual([secret, expect.stringMatching(/^testenv-placeholder-/)]);
  const files = readdirSync(kept, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(all + files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))).not.toContain(secret);
});

test("a service that dies of a denial is reported with it", async () => {
  const dir = folder({
    "compose.yaml": {
      services: {
        seed: { image: "testbox:1", command: "wget -qO- http://seeds.invalid/" },
        app: { ...idle, depends_on: { seed: { condition: "service_completed_successfully" } } },
      },
    },
    ...manifest({ phases: { launch: { compose: true, egress: { allow: [] } } } }),
  });
  const { exitCode, stdout } = await testenv(dir, ["run"], { env: gateImage });
  expect(exitCode).toBe(1);
  expect(stdout).toContain("seed was denied seeds.invalid:80");
});

test("an image that cannot run the gate is an error, and no service starts", async () => {
  const dir = folder({
    "compose.yaml": { services: { app: idle } },
    ...manifest({ phases: { launch: { compose: true, egress: { allow: [] } } } }),
  });
  const { exitCode, phase, result } = await run(dir, [], { env: { TESTENV_GATE_IMAGE: "testbox:1" } });
  expect([exitCode, phase("launch").error]).toEqual([3, expect.stringContaining("Node 18 or later")]);
  expect(result.events.map(({ type }) => type)).not.toContain("service.start");
  expect(await leftovers(result.slot)).toEqual([]);
});

test("plan refuses a setting that holds the host's address with a stopped container's port, and not one at the run's own", async () => {
  const probe = createServer();
  const port = await listen(probe);
  probe.close();
  const name = unique("live");
  await docker("create", "--name", name, "-p", `${port}:5432`, "testbox:1", "true");
  onTestFinished(() => docker("rm", name));
  const host = await dockerHostAddress();
  const environment = { DATABASE_URL: `postgres://${host}:${port}/shop` };
  const override = { services: { app: { environment: { SELF: "http://{docker_host}:{app_port}" } } } };
  const dir = folder({
    "compose.yaml": { services: { app: { ...idle, environment, ports: ["80"] } } },
    ...manifest({ phases: { launch: { compose: { override } } } }),
  });
  const { exitCode, json } = await testenvJson(dir, ["plan"]);
  expect(exitCode).toBe(1);
  expect(json.refusals).toMatchObject([
    {
      message: `service "app" would reach container ${name} through the host: DATABASE_URL points at ${host}:${port}`,
      help: expect.stringContaining(`share: ["app:host-port:${port}"]`),
    },
  ]);
});

test("host.docker.internal is {docker_host}, even where the engine's own gateway is not the test host", async () => {
  const network = unique("host");
  await docker("network", "create", network);
  onTestFinished(() => docker("network", "rm", network));
  const address = await docker("network", "inspect", "-f", "{{(index .IPAM.Config 0).Gateway}}", network);
  const server = createServer((socket) => socket.end("the test host\n"));
  await once(server.listen(0, address), "listening");
  onTestFinished(() => server.close());
  const target = `host.docker.internal:${server.address().port}`;
  const dir = folder({
    "compose.yaml": { services: { app: idle } },
    ...manifest({
      phases: {
        launch: { compose: true, egress: { allow: [target] } },
        test: {
          actions: [inside("dials", "app", `sleep 2 | nc ${target.replace(":", " ")}`, { contains: "the test host" })],
        },
      },
    }),
  });
  const { exitCode, stderr } = await run(dir, [], { env: { ...gateImage, TESTENV_DOCKER_HOST_ADDR: address } });
  expect(exitCode, stderr).toBe(0);
});
