import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** Opaque. With the id, it names one process for as long as the machine is up. */
  startTime: string;
  /** Dead, and waiting for its parent to notice. */
  zombie: boolean;
}

export function listProcesses(): ProcessEntry[] {
  if (process.platform !== "linux") return fromPs(["-A"]);
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? (fromProc(Number(name)) ?? []) : []));
}

export function findProcess(pid: number): ProcessEntry | undefined {
  return process.platform === "linux" ? fromProc(pid) : fromPs(["-p", String(pid)])[0];
}

/** Sends a signal to a process, or to a group when negative. False when there is none. Signal 0 only asks. */
export function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Empty where that cannot be read. */
export function fileLockLimit(pid: number): string {
  try {
    return /^Max file locks +(\d+)/m.exec(readFileSync(`/proc/${pid}/limits`, "utf8"))?.[1] ?? "";
  } catch {
    return "";
  }
}

function fromProc(pid: number): ProcessEntry | undefined {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  } catch {
    return undefined;
  }
  // The program's name, in brackets, may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return {
    pid,
    parent: Number(fields[1]),
    group: Number(fields[2]),
    startTime: fields[19] ?? "",
    zombie: fields[0] === "Z",
  };
}

function fromPs(selection: string[]): ProcessEntry[] {
  const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
  const { stdout } = spawnSync("ps", [...selection, "-o", "pid=,ppid=,pgid=,state=,lstart="], {
    encoding: "utf8",
    env,
  });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +(.+?) *$/gm)].map(
    ([, pid, parent, group, state, start]) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startTime: start ?? "",
      zombie: state?.startsWith("Z") ?? false,
    }),
  );
}
