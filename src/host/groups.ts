import { randomInt } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileLockLimit, findProcess, listProcesses, type ProcessEntry, signalProcess } from "./process-table.js";

const TERM_GRACE_MS = 400;
const KILL_WAIT_MS = 2_000;

/** A process that we started, with what tells it from a later one of the same id. Most lead a group of their own. */
export interface Group {
  pid: number;
  startTime: string;
  /** What `markLine` gave all its descendants, by which a daemon among them is known. */
  mark?: string;
}

export function newMark(): string {
  return String(randomInt(2 ** 47, 2 ** 48 - 1));
}

/**
 * Shell code that sets the limit on file locks, which Linux no longer enforces. Unlike a group, a parent or an open
 * file, a limit stays with a process that turns itself into a daemon. dash calls it -w, and other shells -x.
 */
export function markLine(mark: string): string {
  return process.platform === "linux" ? `{ ulimit -S -w ${mark} || ulimit -S -x ${mark}; } 2>/dev/null; ` : "";
}

export function identify(pid: number): Group {
  return { pid, startTime: findProcess(pid)?.startTime ?? "" };
}

/** The groups of one run, in a file that is only appended to: a thousand commands write two thousand short lines. */
export class GroupFile {
  constructor(private readonly path: string) {}

  add({ pid, startTime, mark = "" }: Group): void {
    appendFileSync(this.path, `${pid}\t${startTime}\t${mark}\n`);
  }

  /** For a group that was seen empty, whose id the system may now give to a stranger. */
  forget({ pid }: Group): void {
    if (existsSync(this.path)) appendFileSync(this.path, `${pid}\n`);
  }

  read(): Group[] {
    const groups = new Map<number, Group>();
    for (const line of existsSync(this.path) ? readFileSync(this.path, "utf8").split("\n") : []) {
      const [id, startTime, mark] = line.split("\t");
      if (startTime === undefined) groups.delete(Number(id));
      else groups.set(Number(id), { pid: Number(id), startTime, mark: mark || undefined });
    }
    return [...groups.values()];
  }
}

/** Ends the groups and every descendant, also those that left the group. Resolves to the ids that survive. */
export async function endGroups(groups: Group[]): Promise<number[]> {
  const started = performance.now();
  const seen = new Map(groups.map((group) => [group.pid, group]));
  const asked = new Set<number>();
  for (;;) {
    // Remembered one by one: once its parent has died, nothing ties a process outside the group to us.
    const alive = members([...seen.values()]);
    const waited = performance.now() - started;
    if (alive.length === 0 || waited > TERM_GRACE_MS + KILL_WAIT_MS) return alive.map(({ pid }) => pid);
    for (const entry of alive) {
      seen.set(entry.pid, { ...entry, mark: seen.get(entry.pid)?.mark });
      if (waited > TERM_GRACE_MS) signalProcess(entry.pid, "SIGKILL");
      else if (!asked.has(entry.pid)) signalProcess(entry.pid, "SIGTERM");
      asked.add(entry.pid);
    }
    await sleep(Math.min(2 + waited, 40));
  }
}

/** The living processes of the groups, and their descendants. Never this process. */
export function members(groups: Group[]): ProcessEntry[] {
  if (groups.length === 0) return [];
  const table = listProcesses().filter(({ pid }) => pid !== process.pid);
  const startTimes = new Map(table.map(({ pid, startTime }) => [pid, startTime]));
  // An id cannot be given out again while its group has members, so a leader of another age means ours is gone.
  const ours = new Set(
    groups.filter(({ pid, startTime }) => (startTimes.get(pid) ?? startTime) === startTime).map(({ pid }) => pid),
  );
  const marks = groups.flatMap(({ mark }) => mark ?? []);
  for (const { pid } of marks.length > 0 ? table : []) if (marks.includes(fileLockLimit(pid))) ours.add(pid);
  const found = new Set<ProcessEntry>();
  for (let before = -1; found.size > before; ) {
    before = found.size;
    for (const entry of table) {
      if (!ours.has(entry.pid) && !ours.has(entry.group) && !ours.has(entry.parent)) continue;
      ours.add(entry.pid);
      found.add(entry);
    }
  }
  return [...found].filter(({ zombie }) => !zombie);
}
