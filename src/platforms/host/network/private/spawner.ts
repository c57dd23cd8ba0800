import { execFileSync, spawn } from "node:child_process";
import { closeSync, constants as flags, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { endGroups, type Group, identify, members } from "../../../../host/groups.js";
import { signalProcess } from "../../../../host/process-table.js";
import { LAUNCHERS_PIPE } from "./launcher.js";

const LINGER_POLL_MS = 200;
/** How long a launcher waits for the end of the output, which something in the background may hold open. */
const OUTPUT_MS = { lingering: 20, otherwise: 2_000 };

/** Starts commands in the container for their launchers on the host. A command ends when its launcher is gone. */
export function serveLaunchers(folder: string): { endCommands(): Promise<unknown> } {
  const running = new Set<Group[]>();
  const announcements = join(folder, LAUNCHERS_PIPE);
  execFileSync("mkfifo", ["-m", "600", announcements]);
  createInterface({ input: openPipe(announcements, flags.O_RDWR, "read") }).on("line", async (pid) => {
    const tree: Group[] = [];
    running.add(tree);
    await serve(join(folder, pid), tree).catch(() => {});
    await endGroups(tree);
    running.delete(tree);
  });
  return { endCommands: () => endGroups([...running].flat()) };
}

/** `own` starts the paths of the launcher's pipes. Resolves when the launcher is gone. */
async function serve(own: string, tree: Group[]): Promise<void> {
  const fields = fieldsOf(openPipe(`${own}.to`, flags.O_RDONLY, "read"));
  const replies = openPipe(`${own}.from`, flags.O_RDWR, "write");
  const next = async (): Promise<string> => (await fields.next()).value ?? Promise.reject(new Error("it has gone"));
  const take = async (count: number): Promise<string[]> => {
    const taken: string[] = [];
    while (taken.length < count) taken.push(await next());
    return taken;
  };
  try {
    const [cwd, umask = "", ...paths] = await take(5);
    const argv = await take(Number(await next()));
    const env: NodeJS.ProcessEnv = {};
    for (let entry = await next(); entry !== ""; entry = await next())
      env[entry.slice(0, entry.indexOf("="))] = entry.slice(entry.indexOf("=") + 1);
    const stdio = paths.map((path) => openStream(path, own));
    for (const name of ["to", "from", 0, 1, 2]) rmSync(`${own}.${name}`);
    process.umask(umask);
    replies.write("started\n");
    start(argv, { cwd, env, stdio }, replies, tree);
    for await (const signal of fields) pass(signal as NodeJS.Signals, tree);
  } finally {
    replies.end("gone\n", () => replies.destroy());
  }
}

function start(
  [file = "", ...args]: string[],
  options: { cwd?: string; env: NodeJS.ProcessEnv; stdio: number[] },
  replies: Socket,
  tree: Group[],
): void {
  const child = spawn(file, args, { ...options, detached: true });
  for (const fd of options.stdio) closeSync(fd);
  child.once("error", () => replies.write("exit 126\n"));
  const { pid } = child;
  if (pid === undefined) return;
  tree.push(identify(pid));
  child.once("exit", (code, signal) => {
    const lingers = signalProcess(-pid, 0);
    if (!lingers) tree.shift();
    if (!replies.writable) return;
    replies.write(`${lingers ? "lingers\n" : ""}exit ${code ?? 128 + constants.signals[signal ?? "SIGKILL"]}\n`);
    const late = setTimeout(() => replies.write("late\n"), OUTPUT_MS[lingers ? "lingering" : "otherwise"]);
    const watch = lingers ? setInterval(() => signalProcess(-pid, 0) || replies.destroy(), LINGER_POLL_MS) : undefined;
    replies.once("close", () => {
      clearTimeout(late);
      clearInterval(watch);
    });
  });
}

function pass(signal: NodeJS.Signals, tree: Group[]): void {
  const [leader] = tree;
  // Once their parent has died, nothing ties the processes that left its group to it.
  if (["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"].includes(signal)) tree.push(...members(tree));
  if (leader) signalProcess(-leader.pid, signal);
}

function openPipe(path: string, mode: number, use: "read" | "write"): Socket {
  const fd = openSync(path, mode | flags.O_NONBLOCK);
  return new Socket({ fd, readable: use === "read", writable: use === "write" }).on("error", () => {});
}

/** A device is opened both ways, and a pipe one way, without waiting for a launcher that may have gone. */
function openStream(path: string, own: string): number {
  const both = openSync(path, flags.O_RDWR | flags.O_NOCTTY);
  if (!path.startsWith(own)) return both;
  const fd = openSync(path, path === `${own}.0` ? flags.O_RDONLY : flags.O_WRONLY);
  closeSync(both);
  return fd;
}

async function* fieldsOf(pipe: Socket): AsyncGenerator<string, undefined> {
  let rest = "";
  for await (const text of pipe.setEncoding("utf8")) {
    const fields = (rest + text).split("\0");
    rest = fields.pop() ?? "";
    yield* fields;
  }
}
