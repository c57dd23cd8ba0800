import { expect, test } from "vitest";
import { Draft } from "../../../src/isolation/rule.js";
import { harden } from "../../../src/providers/compose/hardening.js";
import { run } from "../../support/cli.js";
import { folder, manifest } from "../../support/repo.js";

const ENGINE = { MemoryLimit: true, CpuCfsQuota: true, PidsLimit: true, NCPU: 4 };
const MiB = (count) => String(count * 2 ** 20);

function hardened(web, hardening, { engine = ENGINE, profileMemory } = {}) {
  const draft = new Draft({ name: "run", services: { web } }, []);
  harden(draft, hardening, engine, profileMemory);
  return { web, ...draft };
}

test("the profile's mem is the default limit, swap included, and hardening.memory replaces it", () => {
  expect(hardened({}, {}, { profileMemory: "1g" }).web).toEqual({ mem_limit: MiB(1024), memswap_limit: MiB(1024) });
  expect(hardened({}, { memory: "2g" }, { profileMemory: "1g" }).web.mem_limit).toBe(MiB(2048));
});

test("lower limits of the compose file stay, and higher ones and reservations come down", () => {
  const resources = { limits: { memory: MiB(512), pids: 10 }, reservations: { memory: MiB(256) } };
  const { web } = hardened({ cpu_quota: 25_000, deploy: { resources } }, { memory: "128m", cpus: "1", pids: 100 });
  expect(web).toMatchObject({ mem_limit: MiB(128), cpus: 0.25, pids_limit: 10 });
  expect(web).not.toHaveProperty("cpu_quota");
  expect(resources).toEqual({
    limits: { memory: MiB(128), cpus: "0.25", pids: 10 },
    reservations: { memory: MiB(128) },
  });
});

test("a CPU limit above the engine's count becomes that count, and -1 is no limit to keep", () => {
  expect(hardened({ pids_limit: -1 }, { cpus: "64", pids: 20 }).web).toEqual({ cpus: 4, pids_limit: 20 });
});

test("the compose file cannot add back what hardening takes away", () => {
  const service = { cap_add: ["CAP_NET_RAW", "CHOWN"], security_opt: ["no-new-privileges:false"] };
  const { web } = hardened(service, { dropCapabilities: ["net_raw"], noNewPrivileges: true });
  expect(web).toEqual({ cap_drop: ["NET_RAW"], cap_add: ["CHOWN"], security_opt: ["no-new-privileges:true"] });
});

test("a read-only root leaves a service's own /tmp alone", () => {
  expect(hardened({ tmpfs: ["/tmp:size=1m"] }, { readOnlyRoot: true }).web.tmpfs).toEqual(["/tmp:size=1m"]);
});

test("a read-only root is refused for a service into which Compose must copy a secret", () => {
  const { refusals } = hardened({ secrets: [{ source: "key" }] }, { readOnlyRoot: true });
  expect(refusals).toMatchObject([{ message: expect.stringContaining("cannot copy secrets.key") }]);
});

test("pre_start hooks, which no limit reaches, are refused under hardening, and a warning under the default", () => {
  const web = () => ({ pre_start: [{ command: ["migrate"] }] });
  expect(hardened(web(), { pids: 100 }).refusals).toMatchObject([{ message: expect.stringContaining("pre_start") }]);
  const { refusals, changes } = hardened(web(), {}, { profileMemory: "1g" });
  expect([refusals, changes.filter(({ warning }) => warning).length]).toEqual([[], 1]);
});

test("a limit that the engine would ignore is refused when asked for, and a warning when it is the default", () => {
  const engine = { ...ENGINE, MemoryLimit: false };
  expect(hardened({}, { memory: "1g" }, { engine }).refusals).toMatchObject([{ rule: "hardening" }]);
  const byDefault = hardened({}, {}, { engine, profileMemory: "1g" });
  expect(byDefault).toMatchObject({ refusals: [], changes: [{ warning: true }] });
  expect(byDefault.web).toEqual({});
});

test("an action that fails because its service ran out of memory says so", async () => {
  const command =
    "httpd -p 80 -h /www; until [ -e /tmp/go ]; do sleep 0.1; done; exec dd if=/dev/zero of=/dev/null bs=128M count=1";
  const actions = [
    { name: "strain", invoke: { service: "web", run: "touch /tmp/go; sleep 100" } },
    { name: "health", invoke: { http: "web/health" } },
  ];
  const dir = folder({
    "compose.yaml": { services: { web: { image: "testbox:1", command: ["sh", "-c", command], ports: ["80"] } } },
    ...manifest({
      phases: { launch: { compose: true, hardening: { memory: "32m" } }, test: { policy: "run-all", actions } },
    }),
  });
  expect((await run(dir)).action("health").reason).toMatch(/^service web ran out of memory and was killed; /);
});
