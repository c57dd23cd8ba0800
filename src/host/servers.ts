import { execFile } from "node:child_process";
import { readFileSync, readlinkSync } from "node:fs";
import { promisify } from "node:util";
import { entriesOf } from "./paths.js";
import { listProcesses } from "./process-table.js";
import { socketRows } from "./socket-table.js";

/** The processes that listen on a TCP port, as far as this user may see them, and where they work. */
export async function listServers(): Promise<{ pid: number; cwd: string }[]> {
  if (process.platform !== "linux") return fromLsof();
  const tables = ["tcp", "tcp6"].map((name) => quietly(() => readFileSync(`/proc/net/${name}`, "latin1"))).join("\n");
  const listening = new Set(
    socketRows(tables).flatMap(({ state, inode }) => (state === "0A" ? `socket:[${inode}]` : [])),
  );
  const link = (path: string): string => quietly(() => readlinkSync(path));
  return listProcesses()
    .filter(({ pid }) =>
      entriesOf(`/proc/${pid}/fd`).some(({ name }) => listening.has(link(`/proc/${pid}/fd/${name}`))),
    )
    .map(({ pid }) => ({ pid, cwd: link(`/proc/${pid}/cwd`) }));
}

async function fromLsof(): Promise<{ pid: number; cwd: string }[]> {
  // lsof exits 1 when it finds nothing.
  const lsof = (...args: string[]): Promise<string> =>
    promisify(execFile)("/usr/sbin/lsof", ["-nP", ...args]).then(
      ({ stdout }) => stdout,
      ({ stdout = "" }) => stdout,
    );
  const pids = (await lsof("-t", "-iTCP", "-sTCP:LISTEN")).trim().split("\n").join(",");
  const listed = pids && (await lsof("-a", "-p", pids, "-d", "cwd", "-Fpn"));
  return [...listed.matchAll(/^p(\d+)\n(?:f.*\n)?n(.*)$/gm)].map(([, pid, cwd = ""]) => ({ pid: Number(pid), cwd }));
}

/** A process may end at any moment, or be another user's. */
function quietly(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}
