import { BlockList } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { claimsOf } from "../../src/isolation/claims.js";
import { overlapsOf } from "../../src/isolation/overlap.js";
import { isolated, nobody } from "../support/model.js";

const SERVICES = ["a", "b", "c"];
const PATHS = [
  "/repo",
  "/repo/src",
  "/repo/data",
  "/repo/data/x",
  "/repo/link",
  "/srv/data",
  "/srv",
  "/etc",
  "/run/docker.sock",
];
const paths = {
  "/repo/link": { real: "/srv/data" },
  "/run/docker.sock": { kind: "socket", engineSocket: "/run/docker.sock" },
};

const some = (shape) => fc.record(shape, { requiredKeys: [] });
const rarely = (...values) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 20 }, fc.constantFrom(...values));
const few = (item) => fc.array(item, { maxLength: 3 });

const mount = fc.oneof(
  fc.record({ type: fc.constant("volume"), source: fc.constantFrom("v", "w"), target: fc.constant("/v") }),
  fc.record({
    type: fc.constant("bind"),
    source: fc.oneof({ arbitrary: fc.constantFrom(...PATHS.slice(0, -2)), weight: 12 }, fc.constantFrom(...PATHS)),
    target: fc.constantFrom("/x", "/y"),
    read_only: fc.boolean(),
  }),
);
const service = some({
  image: fc.constantFrom("app", "app:latest", "registry.example/app:1"),
  build: some({ tags: few(fc.constantFrom("app", "extra:1")), cache_to: fc.constant(["type=registry,ref=cache"]) }),
  pull_policy: fc.constantFrom("always", "daily", "missing"),
  container_name: fc.constantFrom("one", "two", "three"),
  restart: fc.constantFrom("always", "unless-stopped", "no"),
  ports: few(
    fc.record({
      target: fc.constantFrom(80, 81),
      published: fc.constantFrom("8080", "8081", "9000-9002", undefined),
      protocol: fc.constantFrom("tcp", "udp"),
      host_ip: fc.constantFrom(undefined, "::1", "0.0.0.0"),
    }),
  ),
  volumes: few(mount),
  networks: some({ n: fc.constantFrom(null, { ipv4_address: "172.28.0.7" }), m: fc.constant(null) }),
  network_mode: rarely("host", "bridge", "container:one", "container:stranger", "service:a"),
  pid: rarely("host", "container:two", "container:stranger"),
  volumes_from: rarely(["container:one"], ["container:stranger:ro"], ["a"]),
  privileged: rarely(true),
  labels: fc.constant({ "traefik.enable": "true", "dev.testenv.slot": "forged" }),
});
const resource = (key, more) =>
  fc.record(
    { name: fc.constantFrom(`run_${key}`, "fixed", "other"), external: fc.boolean(), ...more },
    { requiredKeys: ["name"] },
  );
const volume = (key) => resource(key, { driver_opts: fc.constant({ type: "none", o: "bind", device: "/srv/data" }) });
const network = (key) =>
  resource(key, {
    driver: fc.constantFrom("bridge", "macvlan"),
    ipam: fc.constantFrom("172.28.0.0/16", "10.128.0.0/9", "10.0.0.0/8").map((subnet) => ({ config: [{ subnet }] })),
  });
const models = fc.record({
  name: fc.constant("run"),
  services: fc.record(Object.fromEntries(SERVICES.map((name) => [name, service]))),
  volumes: fc.record({ v: volume("v"), w: volume("w") }),
  networks: fc.record({ n: network("n"), m: network("m") }),
});

/** Everything outside itself that a model takes, read without the product's help. */
function takenBy({ services, volumes, networks }) {
  const taken = [];
  for (const { name, external, driver, driver_opts } of [...Object.values(volumes), ...Object.values(networks)]) {
    if (!name.startsWith("run_") || external || driver === "macvlan" || driver_opts) taken.push(name);
  }
  for (const { ipam } of Object.values(networks)) {
    const live = new BlockList();
    live.addSubnet("172.28.0.0", 16);
    live.addSubnet("10.128.0.0", 9);
    for (const { subnet } of ipam?.config ?? [])
      if (live.check(subnet.split("/")[0]) || subnet.endsWith("/8")) taken.push(subnet);
  }
  for (const it of Object.values(services)) {
    const modes = [it.network_mode, it.pid, ...(it.volumes_from ?? [])].filter((mode) =>
      /^(host|bridge|container:)/.test(mode),
    );
    const written = (it.volumes ?? []).filter((m) => m.type === "bind" && (!m.read_only || m.source.endsWith(".sock")));
    taken.push(
      it.container_name,
      it.privileged,
      it.build && !it.image.startsWith("run-") && it.image,
      it.build?.tags,
      it.build?.cache_to,
      /always|daily/.test(it.pull_policy),
      /always|unless/.test(it.restart),
      it.labels["traefik.enable"] !== "false" || it.labels["dev.testenv.slot"] !== "slot",
      it.networks?.n?.ipv4_address === "172.28.0.7",
      ...modes,
      ...written.filter(({ source }) => !source.startsWith("/scratch/")),
      ...(it.ports ?? []).filter(({ host_ip, published }) => host_ip !== "127.0.0.1" || !(Number(published) >= 20_000)),
      new Set(it.ports?.map(({ target, protocol }) => target + protocol)).size !== (it.ports?.length ?? 0),
    );
  }
  return taken.filter(Boolean);
}

const live = {
  ...nobody,
  containers: ["one", "two", "three", "stranger"].map((name) => ({
    id: name,
    name,
    image: "app",
    labels: {},
    running: true,
    networks: [],
    volumes: [],
    ports: [{ address: "", port: 8080, protocol: "tcp" }],
  })),
  networks: ["fixed", "other"].map((name) => ({
    name,
    labels: {},
    subnets: [name === "fixed" ? "172.28.0.0/16" : "10.128.0.0/9"],
  })),
  volumes: ["fixed", "other"].map((name) => ({ name, labels: {} })),
  paths: ["/repo/data", "/srv/data"].map((real) => ({ real, writable: true, user: "container one" })),
};

test("a generated stack is either refused with share lines that then allow it, or shares nothing", () => {
  const seen = { planned: 0, refused: 0, hazardous: 0 };
  const property = fc.property(models, fc.infiniteStream(fc.nat(999)), (generated, draws) => {
    const model = JSON.parse(JSON.stringify(generated));
    const facts = { others: live, paths, tracked: ["/repo/src/a"], random: () => draws.next().value / 1000 };
    const outcome = isolated(model, facts);
    expect(model).toEqual(JSON.parse(JSON.stringify(generated)));
    if (outcome.refusals.length > 0) {
      seen.refused++;
      const share = outcome.refusals.flatMap(({ help }) => JSON.parse(/`share: (.*)`/.exec(help)[1]));
      expect(isolated(model, { ...facts, share }).refusals).toEqual([]);
      return;
    }
    seen.planned++;
    if (overlapsOf(claimsOf(model, new Map()), live).length > 0) seen.hazardous++;
    expect(takenBy(outcome)).toEqual([]);
    expect(overlapsOf(claimsOf(outcome.draft.model, new Map()), live)).toEqual([]);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
});
