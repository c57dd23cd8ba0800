import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { bundledFile } from "../host/bundle.js";
import { eventually } from "../host/poll.js";
import { ownerState } from "./owner.js";
import type { OwnedResources } from "./record.js";

/** How long others leave a dead run to its watchdog. */
const HEAD_START_MS = 30_000;

export interface Watchdog {
  pid?: number;
  dismiss(): Promise<void>;
  /** Has it clean up now, as if this process had died. */
  handOver(): void;
}

/** The command that cleans up after the run in `scratch`, if it belongs to that process. */
export function watchdogCommand(scratch: string, ownerPid = process.pid): string[] {
  return [process.execPath, bundledFile("index.js"), "__watchdog", scratch, String(ownerPid)];
}

/** The same for a kept stack that this process has begun to tear down. */
export function takeDownCommand({ place, owner }: OwnedResources): string[] {
  return [...watchdogCommand(place.scratch, owner.pid), "even-if-kept"];
}

/**
 * A shell in a session of its own waits on a pipe that only this process holds. However we die, the pipe closes and
 * the shell becomes the watchdog. Until then it costs no Node process.
 */
export function startWatchdog(scratch: string, env: NodeJS.ProcessEnv, command = watchdogCommand(scratch)): Watchdog {
  const args = ["-c", 'read -r _ || exec "$@"', "testenv-watchdog", ...command];
  const child = spawn("/bin/sh", args, { cwd: "/", env, detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const gone = new Promise<unknown>((resolve) => child.once("exit", resolve).once("error", resolve));
  child.unref();
  (child.stdin as Socket).unref().on("error", () => {});
  return {
    pid: child.pid,
    handOver: () => void child.stdin.end(),
    async dismiss(): Promise<void> {
      child.ref();
      child.stdin.end("\n");
      await gone;
    },
  };
}

/** Whether the owner has died, and its watchdog is at work. */
export function isWithWatchdog({ owner, watchdog }: OwnedResources): boolean {
  return watchdog !== undefined && ownerState(owner) === "gone" && ownerState(watchdog) === "alive";
}

/** Only the watchdog runs a dead run's teardown commands, and it cannot once the run is released. */
export async function awaitWatchdog(run: OwnedResources, signal?: AbortSignal): Promise<void> {
  await eventually(() => !isWithWatchdog(run), { pauseMs: 50, timeoutMs: HEAD_START_MS, signal });
}
