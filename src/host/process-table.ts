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

/** The processes that have this among their arguments. Off Linux, an argument with a space in it counts as several. */
export function findCommandLines(word: string): { pid: number; words: string[] }[] {
  const lines =
    process.platform === "linux"
      ? readdirSync("/proc").flatMap((pid) =>
          /^\d+$/.test(pid) ? [[pid, ...fromProcFile(pid, "cmdline").split("\0")]] : [],
        )
      : ps(["-Aww", "-o", "pid=,args="])
          .split("\n")
          .map((line) => line.trim().split(/ +/));
  return lines.filter((line) => line.includes(word)).map(([pid, ...words]) => ({ pid: Number(pid), words }));
}

/** Empty where that cannot be read. */
export function fromProcFile(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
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
  return /^Max file locks +(\d+)/m.exec(fromProcFile(pid, "limits"))?.[1] ?? "";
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

function ps(args: string[]): string {
  const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
  return spawnSync("ps", args, { encoding: "utf8", env, maxBuffer: 2 ** 28 }).stdout;
}

function fromPs(selection: string[]): ProcessEntry[] {
  const stdout = ps([...selection, "-o", "pid=,ppid=,pgid=,state=,lstart="]);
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
