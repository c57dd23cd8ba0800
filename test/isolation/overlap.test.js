import { expect, test } from "vitest";
import { claimsOf } from "../../src/isolation/claims.js";
import { overlapsOf } from "../../src/isolation/overlap.js";
import { nobody } from "../support/model.js";

const deeds = (service, others, more) =>
  overlapsOf(claimsOf({ name: "run", services: { web: service }, ...more }, new Map()), { ...nobody, ...others }).map(
    ({ deed, why }) => `${deed}. ${why}`,
  );
const container = (more) => ({
  containers: [{ id: "1", name: "db", labels: {}, running: false, networks: [], volumes: [], ports: [], ...more }],
});
const writing = (source, read_only) => ({ volumes: [{ type: "bind", source, target: "/x", read_only }] });
const mounted = (real, writable) => ({ paths: [{ real, writable, user: "container db" }] });

test("a stopped container's port is taken, unless the address or the protocol differs", () => {
  const others = container({ ports: [{ address: "127.0.0.2", port: 80, protocol: "tcp" }] });
  const publishing = (more) => ({ ports: [{ target: 1, published: "80", ...more }] });
  expect(deeds(publishing(), others)).toEqual(["publish port 80. The stopped container db uses it."]);
  expect(deeds(publishing({ host_ip: "127.0.0.1" }), others)).toEqual([]);
  expect(deeds(publishing({ protocol: "udp" }), others)).toEqual([]);
});

test("writing at, above or below another's mount overlaps; reading, a sibling and a monitor's view of / do not", () => {
  for (const path of ["/srv/data", "/srv", "/srv/data/x"])
    expect(deeds(writing(path), mounted("/srv/data", true))).toHaveLength(1);
  expect(deeds(writing("/srv/data"), mounted("/srv/data", false))).toEqual([
    "write to /srv/data. Container db uses it.",
  ]);
  expect(deeds(writing("/srv/data", true), mounted("/srv/data", true))).toEqual([]);
  expect(deeds(writing("/srv/data2"), mounted("/srv/data", true))).toEqual([]);
  expect(deeds(writing("/srv/data"), mounted("/", true))).toEqual([]);
});

test("a volume's device counts as a bind", () => {
  const volumes = { data: { name: "run_data", driver_opts: { device: "/srv/data" } } };
  const service = { volumes: [{ type: "volume", source: "data", target: "/x" }] };
  expect(deeds(service, mounted("/srv/data", true), { volumes })).toEqual([
    "write to /srv/data. Container db uses it.",
  ]);
});

test("so do a joined container, a subnet in use, and a project of which only a volume is left", () => {
  const networks = { default: { name: "run_default", ipam: { config: [{ subnet: "172.28.5.0/24" }] } } };
  const others = {
    ...container(),
    networks: [{ name: "lan", labels: {}, subnets: ["172.28.0.0/16"] }],
    volumes: [{ name: "run_old", labels: { "com.docker.compose.project": "run" } }],
  };
  expect(deeds({ volumes_from: ["container:db:ro"], networks: { default: null } }, others, { networks })).toEqual([
    'act on the project "run". That project is not the run\'s: it holds run_old.',
    'join the container "db". It is not the run\'s.',
    "take the subnet 172.28.5.0/24. Network lan has addresses in it.",
  ]);
});
