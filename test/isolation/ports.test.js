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

test("settings that name a moved port on localhost are in the plan, without their values, and are no warning", () => {
  const { warnings, changes } = isolated(`
    services:
      web: { image: x, ports: ["8080:80"] }
      api:
        image: x
        environment: { SITE: "http://me:hunter2@localhost:8080/a", OTHER: "localhost:80801", DB: "localhost:5432" }`);
  expect(warnings).toEqual([]);
  expect(changes.filter(({ rule }) => rule === "localhost").map(({ message }) => message)).toEqual([
    "the localhost address in SITE leads to the copy only for the run's commands and requests",
  ]);
});
