import { spawn } from "node:child_process";
import { closeSync, constants as flags, openSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { endGroups, type Group, identify, members } from "../../../../host/groups.js";
import { signalProcess } from "../../../../host/process-table.js";
import { acceptAt, connectTo, onLines, sendLine } from "./lines.js";
import type { SpawnRequest, SpawnResult } from "./protocol.js";

const LINGER_POLL_MS = 200;

/** Starts commands in the container for their launchers on the host. A command ends when its launcher is gone. */
export function serveLaunchers(folder: string): { endCommands(): Promise<unknown> } {
  const running = new Set<Group[]>();
  acceptAt(folder, "spawn.sock", (launcher) => {
    const tree: Group[] = [];
    running.add(tree);
    launcher.once("close", () => endGroups(tree).then(() => running.delete(tree)));
    let started: Promise<unknown> = Promise.resolve();
    onLines<SpawnRequest>(launcher, (request) => {
      const act = (): unknown =>
        "argv" in request ? start(folder, launcher, request, tree) : pass(request.signal, tree);
      started = started.then(act).catch(() => launcher.destroy());
    });
  });
  return { endCommands: () => endGroups([...running].flat()) };
}

function pass(signal: NodeJS.Signals, tree: Group[]): void {
  const [leader] = tree;
  // Once their parent has died, nothing ties the processes that left its group to it.
  if (["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"].includes(signal)) tree.push(...members(tree));
  if (leader) signalProcess(-leader.pid, signal);
}

async function start(
  folder: string,
  launcher: Socket,
  request: Extract<SpawnRequest, { argv: string[] }>,
  tree: Group[],
): Promise<void> {
  const { argv, env, cwd } = request;
  const opened = new Map<string | number, Socket | number>();
  for (const stream of new Set(request.stdio)) {
    const isDevice = typeof stream === "string";
    opened.set(
      stream,
      isDevice ? openSync(stream, flags.O_RDWR | flags.O_NOCTTY) : await connectTo(folder, request.socket),
    );
  }
  process.umask(request.umask);
  const stdio = request.stdio.map((stream) => opened.get(stream));
  const child = launcher.destroyed
    ? undefined
    : spawn(argv[0] ?? "", argv.slice(1), { cwd, env, stdio, detached: true });
  for (const end of opened.values()) typeof end === "number" ? closeSync(end) : end.destroy();
  child?.once("error", () => sendLine<SpawnResult>(launcher, { exitCode: 126, lingers: false }));
  const pid = child?.pid;
  if (pid === undefined) return;
  tree.push(identify(pid));
  child?.once("exit", (code, signal) => {
    const lingers = signalProcess(-pid, 0);
    if (!lingers) tree.shift();
    sendLine<SpawnResult>(launcher, { exitCode: code ?? 128 + constants.signals[signal ?? "SIGKILL"], lingers });
    if (!lingers) return;
    const watch = setInterval(() => signalProcess(-pid, 0) || launcher.destroy(), LINGER_POLL_MS);
    launcher.once("close", () => clearInterval(watch));
  });
}
