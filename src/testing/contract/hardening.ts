import { deepEqual, equal, match, ok } from "node:assert/strict";
import { describe, SampleRun } from "./sample-run.js";
import type { Suite } from "./suite.js";
import { launchesPlainStack, refusesWithout } from "./undeclared.js";

const LIMITS = {
  memory: "64m",
  cpus: "0.5",
  pids: 50,
  dropCapabilities: true,
  noNewPrivileges: true,
  readOnlyRoot: true,
};

/** Each limit, as the kernel shows it inside the container. */
export async function hardening(suite: Suite): Promise<void> {
  if (!suite.harness.provider.capabilities.hardening) return refusesWithout(suite, { hardening: LIMITS });
  const compose = { cap_add: ["NET_RAW"], deploy: { resources: { limits: { memory: "1g" } } } };
  const services = { web: { script: "serve", serves: true, compose } };
  const limitsPids = suite.declared.unsupported?.["phases.launch.hardening.pids"] === undefined;
  const limits = { ...LIMITS, pids: limitsPids ? LIMITS.pids : undefined };
  const run = await SampleRun.launch(suite, { services, launch: { hardening: limits } });
  const sh = (script: string): Promise<string> => run.sh("web", script);
  // The first file is that of cgroup v2, the others those of v1.
  const cgroup = async (...files: string[]): Promise<number[]> =>
    (await sh(`cd /sys/fs/cgroup; cat ${files.join(" ")}`)).split(/\s+/).map(Number);

  await suite.row("hardening limits memory", async () => {
    deepEqual(await cgroup("memory.max", "memory/memory.limit_in_bytes"), [64 * 2 ** 20]);
  });
  await suite.row("hardening limits CPUs", async () => {
    const [quota = 0, period = 1] = await cgroup("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us");
    equal(quota / period, 0.5);
  });
  if (limitsPids)
    await suite.row("hardening limits processes", async () =>
      deepEqual(await cgroup("pids.max", "pids/pids.max"), [50]),
    );
  await suite.row("hardening drops capabilities", async () => match(await sh("grep CapBnd /proc/1/status"), /\s0+$/));
  await suite.row("hardening forbids new privileges", async () =>
    match(await sh("grep NoNewPrivs /proc/1/status"), /1$/),
  );
  await suite.row("hardening makes the root read-only, but for /tmp", async () => {
    equal(await sh("touch /probe && echo root; touch /tmp/probe && echo tmp"), "tmp");
  });
}

export async function memory(suite: Suite): Promise<void> {
  if (!suite.harness.provider.capabilities.hardening) return launchesPlainStack(suite);
  // A bounded appetite, so that a provider with no limit does the machine no harm.
  const web = { script: "dd if=/dev/zero of=/dev/null bs=128M count=1 || exit; serve", serves: true };
  const manifest = { requires: { profiles: { default: { mem: "32m" } } } };
  const { problem } = await SampleRun.attempt(suite, { services: { web }, manifest });
  await suite.row("a container that takes more than the profile's mem is killed, and the run says why", () => {
    ok(problem?.status === "fail" && /web.*out of memory/.test(problem.error ?? ""), describe(problem));
  });
}
