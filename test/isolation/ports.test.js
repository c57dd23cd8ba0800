import { expect, test } from "vitest";
import { MOST_PORTS, publicationsOf } from "../../src/isolation/publications.js";
import { isolated, resolved } from "../support/model.js";

const shown = ({ ports = [] }) => ports.map((it) => `${it.host_ip}:${it.published}:${it.target}/${it.protocol}`);
const keysOf = ({ list }) =>
  Object.fromEntries(list.flatMap((it) => it.keys.map((key) => [key, `${it.holder}:${it.target}`])));

test("each container port is published once, on loopback: doubled, ranged, UDP, IPv6 or left to the engine", () => {
  const { services } = isolated(`
    services:
      web: { image: x, ports: ["8080:80", "18080:80", "[::1]:81:81", "7000-7001:70-71", "9000-9005:90", "53:53/udp", "99"] }
      off: { image: x, ports: ["1:1"], deploy: { replicas: 0 } }`);
  expect(shown(services.web)).toEqual(
    ["80/tcp", "81/tcp", "70/tcp", "71/tcp", "90/tcp", "53/udp", "99/tcp"].map(
      (port, at) => `127.0.0.1:${20_000 + at}:${port}`,
    ),
  );
  expect(shown(services.off)).toEqual([]);
});

test("an addressed port is the first published one, else an exposed one, else the image's, or the one it names", () => {
  const model = resolved(`
    services:
      dns: { image: x, ports: ["53:53/udp", "8053:8053"], expose: [1] }
      my-db: { image: x, expose: [5432, 9187] }
      cache: { image: x }
      db_1: { image: x, expose: [2] }`);
  const keys = ["dns", "my_db_9187", "my_db", "cache", "cache_7", "db_1"];
  expect(publicationsOf(model, keys).askImage).toEqual(["cache"]);
  expect(keysOf(publicationsOf(model, keys, new Map([["cache", ["6379/tcp"]]])))).toEqual({
    dns: "dns:8053",
    my_db: "my-db:5432",
    my_db_9187: "my-db:9187",
    cache: "cache:6379",
    cache_7: "cache:7",
    db_1: "db_1:2",
  });
});

test("a service inside another's network has its port published by that one", () => {
  const stack = `
    services:
      vpn: { image: x, ports: ["8080:80"] }
      app: { image: x, network_mode: "service:vpn" }`;
  const { services } = isolated(stack, { keys: ["app_3000"] });
  expect([shown(services.vpn), shown(services.app)]).toEqual([
    ["127.0.0.1:20000:80/tcp", "127.0.0.1:20001:3000/tcp"],
    [],
  ]);
  expect(keysOf(publicationsOf(resolved(stack), ["app"], new Map([["app", []]])))).toEqual({ app: "vpn:80" });
});

test("an unknown name gets a suggestion, and a service with no port the way to name one", () => {
  const { refusals } = publicationsOf(
    resolved("services: { api: { image: x } }"),
    ["apo_80", "api"],
    new Map([["api", []]]),
  );
  expect(refusals.map(({ message }) => message)).toEqual([
    'the manifest addresses service "api", which publishes and exposes no port',
    'the manifest addresses "apo_80", which is no service of the stack; did you mean "api"?',
  ]);
});

test("of a very long range, only the first ports and the addressed ones are published", () => {
  const { services, warnings } = isolated('services: { rtp: { image: x, ports: ["10000-10999:10000-10999"] } }', {
    keys: ["rtp_10999"],
  });
  expect(services.rtp.ports).toHaveLength(MOST_PORTS + 1);
  expect(warnings).toHaveLength(1);
});

test("a setting that names a moved port on localhost is a warning with its env line, less any password", () => {
  const { warnings } = isolated(`
    services:
      web: { image: x, ports: ["8080:80"], command: [serve, "--public=http://127.0.0.1:8080"] }
      api:
        image: x
        environment: { SITE: "http://me:hunter2@localhost:8080/a?key=hunter2", OTHER: "localhost:80801", DB: "localhost:5432" }`);
  expect(warnings).toEqual([
    "SITE names localhost:8080, a port that this run moved. To follow it, write " +
      '`env: { SITE: "http://...@localhost:{web_port}/a?key=..." }` under launch.compose if the compose file reads ${SITE}, ' +
      "else set it under `override`",
    "its command names 127.0.0.1:8080, a port that this run moved. To follow it, write 127.0.0.1:{web_port} in its command " +
      "under launch.compose.override",
  ]);
});

test.each([
  ["me:hunter2@tcp(localhost:8080)/db", "...@tcp(localhost:{web_port})/db"],
  ["server=localhost:8080;password=hunter2", "server=localhost:{web_port};password=..."],
  ['{"password": "hunter2", "url": "localhost:8080"}', "...localhost:{web_port}..."],
])("nor does the warning hold the password in %s", (DSN, shown) => {
  const web = { ports: [{ target: 80, published: "8080" }], environment: { DSN } };
  expect(isolated({ name: "run", services: { web } }).warnings).toEqual([
    expect.stringContaining(`{ DSN: "${shown}" }`),
  ]);
});
