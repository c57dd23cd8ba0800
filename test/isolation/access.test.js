import { expect, test } from "vitest";
import { isolated } from "../support/model.js";

const stack = (service, more) => ({ name: "run", services: { web: { image: "x", ...service } }, ...more });
const bind = (source, read_only) => ({ volumes: [{ type: "bind", source, target: "/x", read_only }] });
const paths = {
  "/var/run/docker.sock": { real: "/run/docker.sock", kind: "socket", engineSocket: "/run/docker.sock" },
  "/": { engineSocket: "/run/docker.sock" },
  "/srv/pg": { socket: "/srv/pg/.s.PGSQL.5432" },
  "/dev/sda": { kind: "device" },
  "/dev/null": { kind: "device" },
  "/repo/etc": { real: "/etc" },
};

test.each([
  ["privileged", { privileged: true }],
  ["privileged", { post_start: [{ command: ["x"], privileged: true }] }],
  ["privileged", { pre_start: [{ command: ["x"], privileged: true }] }],
  ["privileged", { pre_stop: [{ command: ["x"], privileged: true }] }],
  ["network_mode", { network_mode: "host" }],
  ["network_mode", { network_mode: "container:other" }],
  ["network_mode", { network_mode: "live_default" }],
  ["network_mode", { networks: { outer: null } }, { networks: { outer: { name: "host", external: true } } }],
  ["pid", { pid: "host" }],
  ["ipc", { ipc: "container:other" }],
  ["uts", { uts: "host" }],
  ["userns_mode", { userns_mode: "host" }],
  ["cgroup", { cgroup: "host" }],
  ["volumes_from", { volumes_from: ["container:other:ro"] }],
  ["SYS_ADMIN", { cap_add: ["cap_sys_admin"] }],
  ["systempaths", { security_opt: ["systempaths=unconfined"] }],
  ["/dev/ttyUSB0", { devices: [{ source: "/dev/ttyUSB0" }] }],
  ["/dev/ttyUSB0", { devices: ["/dev/ttyUSB0:/dev/modem"] }],
  ["device_cgroup_rules", { device_cgroup_rules: ["b 8:* rmw"] }],
  ["use_api_socket", { use_api_socket: true }],
  ["provider", { provider: { type: "cloud" } }],
  ["models", { models: { llm: {} } }],
  ["build", { build: { network: "host" } }],
  ["build", { build: { entitlements: ["security.insecure"] } }],
  ["/var/run/docker.sock", bind("/var/run/docker.sock", true)],
  ["/var/run/docker.sock", { secrets: [{ source: "s" }] }, { secrets: { s: { file: "/var/run/docker.sock" } } }],
  ["/", bind("/", true)],
  ["/srv/pg", bind("/srv/pg", true)],
  ["/dev/sda", bind("/dev/sda")],
  ["/lib/modules", bind("/lib/modules")],
  ["./etc", bind("/repo/etc")],
])("%s is refused in %j, and allowed by the share line that the refusal gives", (entry, service, more) => {
  const model = stack(service, more);
  const { refusals } = isolated(model, { paths });
  expect(refusals.map(({ help }) => /`share: (.*)`/.exec(help)[1])).toEqual([`["web:${entry}"]`]);
  expect(isolated(model, { paths, share: [`other:${entry}`] }).refusals).toHaveLength(1);

  const allowed = isolated(model, { paths, share: [`web:${entry}`] });
  expect(allowed.refusals).toEqual([]);
  expect(allowed.services.web).toMatchObject(service);
  expect(isolated(model, { paths, share: [entry] }).refusals).toEqual([]);
});

test.each([
  { network_mode: "none" },
  { ipc: "shareable" },
  { cap_add: ["NET_ADMIN", "SYS_PTRACE"] },
  { devices: [{ source: "/dev/net/tun" }, { source: "nvidia.com/gpu=all" }] },
  bind("/dev/null"),
  bind("/lib/modules", true),
])("%j stays within the container, and is left alone", (service) => {
  const { refusals, services } = isolated(stack(service), { paths });
  expect(refusals).toEqual([]);
  expect(services.web).toMatchObject(service);
});

test("a refusal says what is shared, and every way out", () => {
  expect(isolated(stack(bind("/lib/modules"))).refusals).toEqual([
    {
      rule: "system-folder",
      service: "web",
      message: 'service "web" can write to the system folder /lib/modules',
      help:
        'write `binds: { "/lib/modules": readonly }` under launch.compose; or, to allow it all the same, ' +
        'add `share: ["web:/lib/modules"]` under launch.compose',
      share: "web:/lib/modules",
      at: ["phases", "launch", "compose"],
    },
  ]);
  expect(isolated(stack(bind("/lib/modules")), { binds: { "/lib/modules": "readonly" } }).refusals).toEqual([]);
});

test("a pre_start hook runs the run's own build of an image, and dials the run's own addresses", () => {
  const pre_start = [{ image: "app", command: ["ping", "10.1.0.5"], environment: { DB: "10.1.0.5" } }];
  const networks = { back: { ipam: { config: [{ subnet: "10.1.0.0/24" }] } } };
  const web = { image: "app", build: {}, pre_start, networks: { back: { ipv4_address: "10.1.0.5" } } };
  const moved = isolated(stack(web, { networks })).services.web;
  const address = moved.networks.back.ipv4_address;
  expect(address).not.toBe("10.1.0.5");
  expect(moved.pre_start).toEqual([{ image: "run-web", command: ["ping", address], environment: { DB: address } }]);
});
