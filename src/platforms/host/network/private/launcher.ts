import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, fstatSync, readlinkSync } from "node:fs";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { acceptAt, connectTo, onLines, sendLine } from "./lines.js";
import type { SpawnRequest, SpawnResult } from "./protocol.js";

/** Holds, as JSON, the command's `NODE_` variables, which would act on the launcher too. */
export const HELD_VARIABLES = "TESTENV_HELD_VARIABLES";

const PASSED_ON = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGWINCH", "SIGCONT"] as const;
/** How long to wait for the end of the output when something in the background may hold it open. */
const LINGERING_OUTPUT_MS = 20;
const OUTPUT_MS = 2_000;

/** Stands on the host for a command that the agent runs in the container: its streams, signals and exit code. */
export async function launch(folder: string, argv: string[]): Promise<void> {
  const agent = await connectTo(folder, "spawn.sock");
  const stdio = [0, 1, 2].map((fd) => device(fd) ?? (fd === 2 && sameFile(1, 2) ? 1 : fd));
  // The agent connects once for each of these, in this order. `cat` copies, since it can outlive us.
  const copied = [...new Set(stdio)].filter((stream) => typeof stream === "number");
  const outputs: Promise<unknown>[] = [];
  let input: ChildProcess | undefined;
  const socket = `${process.pid}.sock`;
  const connected = new Promise<void>((resolve) => {
    if (copied.length === 0) return resolve();
    const server = acceptAt(folder, socket, (stream) => {
      const fd = copied.shift();
      if (fd === 0) input = cat(stream, [0, stream, "ignore"]);
      else outputs.push(once(cat(stream, [stream, fd, "ignore"]), "exit"));
      if (copied.length === 0) server.close(() => resolve());
    });
  });

  const { [HELD_VARIABLES]: held = "{}", ...given } = process.env;
  const env = { ...given, ...JSON.parse(held) };
  for (const signal of PASSED_ON) process.on(signal, () => sendLine<SpawnRequest>(agent, { signal }));
  process.on("SIGTSTP", () => {
    sendLine<SpawnRequest>(agent, { signal: "SIGSTOP" });
    process.kill(process.pid, "SIGSTOP");
  });
  sendLine<SpawnRequest>(agent, { argv, env, cwd: process.cwd(), umask: process.umask(0o077), socket, stdio });

  const result = await new Promise<SpawnResult | undefined>((resolve) => {
    onLines(agent, resolve);
    agent.once("close", () => resolve(undefined));
  });
  if (result === undefined) console.error("testenv: the container of the command's private network has gone");
  else await connected;
  input?.kill("SIGKILL");
  // Stands in our process group for what the command left running, so that ending one ends the other.
  if (result?.lingers) spawn("cat", { stdio: [agent, "ignore", "ignore"] });
  await Promise.race([Promise.all(outputs), sleep(result?.lingers ? LINGERING_OUTPUT_MS : OUTPUT_MS)]);
  process.exit(result?.exitCode ?? 137);
}

/** It ends with its input, so that what the command prints on a signal is not lost. */
function cat(stream: Socket, stdio: StdioOptions): ChildProcess {
  const child = spawn("/bin/sh", ["-c", 'trap "" INT TERM HUP QUIT USR1 USR2; exec /bin/cat'], { stdio, env: {} });
  stream.destroy();
  return child;
}

/** A terminal or /dev/null, which the agent can open for itself. */
function device(fd: number): string | undefined {
  try {
    if (!fstatSync(fd).isCharacterDevice()) return undefined;
    const path = readlinkSync(`/proc/self/fd/${fd}`);
    accessSync(path, constants.R_OK | constants.W_OK);
    return path === "/dev/tty" ? undefined : path;
  } catch {
    return undefined;
  }
}

function sameFile(one: number, other: number): boolean {
  const [a, b] = [fstatSync(one), fstatSync(other)];
  return a.dev === b.dev && a.ino === b.ino;
}
