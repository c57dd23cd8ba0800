import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { findProcess, signalProcess } from "../host/process-table.js";

/** The process that a run belongs to, named so that another process can tell whether it still lives. */
export interface Owner {
  machine: string;
  bootId: string;
  pidNamespace: string;
  pid: number;
  startTime: string;
}

let self: Owner | undefined;

export function thisOwner(): Owner {
  self ??= { ...thisSystem(), pid: process.pid, startTime: findProcess(process.pid)?.startTime ?? "" };
  return self;
}

/** Another process of this machine. */
export function identify(pid: number): Owner {
  return { ...thisOwner(), pid, startTime: findProcess(pid)?.startTime ?? "" };
}

/** `unknown` for an owner on another machine or in another container: only its lease can end that run. */
export function ownerState(owner: Owner): "alive" | "gone" | "unknown" {
  const here = thisOwner();
  if (owner.bootId !== here.bootId) return owner.machine === here.machine ? "gone" : "unknown";
  if (owner.pidNamespace !== here.pidNamespace) return "unknown";
  if (!signalProcess(owner.pid, 0)) return "gone";
  const found = findProcess(owner.pid);
  if (found === undefined) return "unknown";
  return found.startTime === owner.startTime && !found.zombie ? "alive" : "gone";
}

/** Whether the owner's process ids mean the same here. */
export function sharesProcessIds(owner: Owner): boolean {
  return owner.bootId === thisOwner().bootId && owner.pidNamespace === thisOwner().pidNamespace;
}

function thisSystem(): Pick<Owner, "machine" | "bootId" | "pidNamespace"> {
  if (process.platform !== "linux") {
    const boot = spawnSync("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"], { encoding: "utf8" });
    return { machine: hostname(), bootId: boot.stdout.trim(), pidNamespace: "" };
  }
  const machineId = existsSync("/etc/machine-id") ? readFileSync("/etc/machine-id", "utf8").slice(0, 8) : "";
  return {
    machine: `${hostname()}/${machineId}`,
    bootId: readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim(),
    pidNamespace: readlinkSync("/proc/self/ns/pid"),
  };
}
