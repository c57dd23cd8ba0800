import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { bundledFile } from "../host/bundle.js";

export interface Watchdog {
  dismiss(): Promise<void>;
}

/** The command that cleans up after the run in `scratch`, if it belongs to this process. */
export function watchdogCommand(scratch: string): string[] {
  return [process.execPath, bundledFile("index.js"), "__watchdog", scratch, String(process.pid)];
}

/**
 * A shell in a session of its own waits on a pipe that only this process holds. However we die, the pipe closes and
 * the shell becomes the watchdog. Until then it costs no Node process.
 */
export function startWatchdog(scratch: string, env: NodeJS.ProcessEnv): Watchdog {
  const args = ["-c", 'read -r _ || exec "$@"', "testenv-watchdog", ...watchdogCommand(scratch)];
  const child = spawn("/bin/sh", args, { cwd: "/", env, detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const gone = new Promise<unknown>((resolve) => child.once("exit", resolve).once("error", resolve));
  child.unref();
  (child.stdin as Socket).unref().on("error", () => {});
  return {
    async dismiss(): Promise<void> {
      child.ref();
      child.stdin.end("\n");
      await gone;
    },
  };
}
