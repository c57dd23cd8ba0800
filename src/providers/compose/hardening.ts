import type { ComposeService } from "../../isolation/model.js";
import { capabilityName } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
import type { Hardening } from "../../manifest/schema/launch.js";
import { sizeInBytes } from "../../manifest/schema/scalars.js";
import type { EngineInfo } from "../../platforms/docker/engine/engine.js";

type Limits = Pick<EngineInfo, "MemoryLimit" | "CpuCfsQuota" | "PidsLimit" | "NCPU">;

const SUPPORT = { memory: "MemoryLimit", cpus: "CpuCfsQuota", pids: "PidsLimit" } as const;
const CFS_PERIOD = 100_000;

/**
 * Tightens every service. A limit that the compose file already sets lower stays. Each is written to
 * `deploy.resources.limits` too where that is present, since Compose refuses the two when they differ.
 */
export function harden(draft: Draft, hardening: Hardening, engine: Limits, profileMemory?: string): void {
  for (const key of ["memory", "cpus", "pids"] as const) {
    if (hardening[key] === undefined || engine[SUPPORT[key]]) continue;
    draft.refusals.push({
      rule: "hardening",
      message: `this engine cannot enforce hardening.${key}: it would ignore the limit`,
      help: "turn on that cgroup controller for the engine (see `docker info`), or remove the limit",
      at: ["phases", "launch", "hardening", key],
    });
  }
  const memory = hardening.memory ?? (engine.MemoryLimit ? profileMemory : undefined);
  if (profileMemory !== undefined && memory === undefined) {
    draft.warn("hardening", undefined, "this engine cannot limit memory, so a container may exceed the profile's mem");
  }
  const { cpus, pids, dropCapabilities, noNewPrivileges, readOnlyRoot } = hardening;
  for (const [name, service] of draft.services) {
    const applied = [
      memory !== undefined && limitMemory(service, sizeInBytes(memory)),
      // The engine refuses a limit above what it has.
      cpus !== undefined && limitCpus(service, Math.min(Number(cpus), engine.NCPU)),
      pids !== undefined && limitProcesses(service, pids),
      dropCapabilities && drop(service, dropCapabilities === true ? ["ALL"] : dropCapabilities.map(capabilityName)),
      noNewPrivileges && forbidNewPrivileges(service),
      readOnlyRoot && lockRoot(service),
    ].filter(Boolean);
    if (readOnlyRoot) refuseCopiedFiles(draft, name, service);
    if (applied.length > 0 && service.pre_start?.length) reportHooks(draft, name, hardening);
    if (applied.length > 0) draft.change("hardening", name, `runs with ${applied.join(", ")}`);
    if (dropCapabilities && service.privileged)
      draft.warn("hardening", name, "is privileged, so it keeps every capability");
  }
}

function limitMemory(service: ComposeService, wanted: number): string {
  const { limits, reservations } = service.deploy?.resources ?? {};
  const bytes = lowest(wanted, service.mem_limit, limits?.memory);
  // Without the second, a container may take as much again in swap.
  service.mem_limit = service.memswap_limit = String(bytes);
  if (limits) limits.memory = String(bytes);
  if (reservations?.memory) reservations.memory = String(lowest(bytes, reservations.memory));
  service.mem_reservation &&= String(lowest(bytes, service.mem_reservation));
  delete service.oom_kill_disable;
  return `at most ${Math.round(bytes / 2 ** 20)} MiB of memory`;
}

function limitCpus(service: ComposeService, wanted: number): string {
  const limits = service.deploy?.resources?.limits;
  const quota = (service.cpu_quota ?? 0) / (service.cpu_period ?? CFS_PERIOD);
  service.cpus = lowest(wanted, service.cpus, limits?.cpus, quota);
  if (limits) limits.cpus = String(service.cpus);
  delete service.cpu_quota;
  delete service.cpu_period;
  return `at most ${service.cpus} CPUs`;
}

function limitProcesses(service: ComposeService, wanted: number): string {
  const limits = service.deploy?.resources?.limits;
  service.pids_limit = lowest(wanted, service.pids_limit, limits?.pids);
  if (limits) limits.pids = service.pids_limit;
  return `at most ${service.pids_limit} processes`;
}

function drop(service: ComposeService, capabilities: string[]): string {
  const all = capabilities.includes("ALL");
  service.cap_drop = [...new Set([...(service.cap_drop ?? []).map(capabilityName), ...capabilities])];
  service.cap_add &&= service.cap_add.filter((added) => !all && !capabilities.includes(capabilityName(added)));
  return all ? "no capabilities" : `no ${capabilities.join(" or ")}`;
}

function forbidNewPrivileges(service: ComposeService): string {
  const others = (service.security_opt ?? []).filter((option) => !option.startsWith("no-new-privileges"));
  service.security_opt = [...others, "no-new-privileges:true"];
  return "no new privileges";
}

/** Few programs run without a writable /tmp. */
function lockRoot(service: ComposeService): string {
  const { tmpfs = [], volumes = [] } = service;
  const mounted = [...tmpfs.map((mount) => mount.split(":")[0]), ...volumes.map(({ target }) => target)];
  if (!mounted.includes("/tmp")) service.tmpfs = [...tmpfs, "/tmp:exec,mode=1777"];
  service.read_only = true;
  return "a read-only root";
}

/** Compose gives the container of a `pre_start` hook none of its service's limits. */
function reportHooks(draft: Draft, name: string, hardening: Hardening): void {
  if (!Object.values(hardening).some(Boolean)) {
    draft.warn("hardening", name, "has pre_start hooks, which may exceed the profile's mem");
    return;
  }
  draft.refusals.push({
    rule: "hardening",
    service: name,
    message: `Compose would run the pre_start hooks of service "${name}" without hardening`,
    help: "make each a service that it depends on with service_completed_successfully, or remove hardening",
    at: ["phases", "launch", "hardening"],
  });
}

function refuseCopiedFiles(draft: Draft, name: string, service: ComposeService): void {
  for (const kind of ["configs", "secrets"] as const) {
    for (const { source } of service[kind] ?? []) {
      if (draft.model[kind]?.[source]?.file) continue;
      draft.refusals.push({
        rule: "hardening",
        service: name,
        message: `Compose cannot copy ${kind}.${source} into the read-only root of service "${name}"`,
        help: "give it a `file`, pass the value under environment, or remove hardening.readOnlyRoot",
        at: ["phases", "launch", "hardening", "readOnlyRoot"],
      });
    }
  }
}

/** To Docker, zero and -1 are no limit. */
function lowest(wanted: number, ...present: (string | number | undefined)[]): number {
  return Math.min(wanted, ...present.map(Number).filter((limit) => limit > 0));
}
