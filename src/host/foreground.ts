import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { endGroups, members } from "./groups.js";
import { deferInterrupts, Interrupt } from "./interrupt.js";
import { signalProcess } from "./process-table.js";
import type { Exit, OutputSink, Program, Programs } from "./programs.js";

/** How long a command has to end by itself after a signal. */
const SIGNAL_GRACE_MS = 1_500;
/** How long output may trail the exit, when something in the background still holds the pipes. */
const TRAILING_OUTPUT_MS = 200;

export interface ForegroundOptions {
  /** Where the command's stdout goes. */
  stdout: NodeJS.WriteStream & { fd: number };
  signal: AbortSignal;
  /** Takes the output of each stream that is not a terminal. A terminal is the command's own. */
  onOutput: OutputSink;
}

/** Runs a program on this process's stdin and terminal. An abort passes the signal on, and rejects. */
export async function runInForeground(programs: Programs, program: Program, options: ForegroundOptions): Promise<Exit> {
  const { signal, onOutput } = options;
  signal.throwIfAborted();
  const outputs = [options.stdout, process.stderr].map((stream) => (stream.isTTY ? stream.fd : "pipe"));
  // In a session of its own it would lose /dev/tty, Ctrl-Z and the window's size.
  const inTerminal = outputs.some((output) => output !== "pipe") || process.getBuiltinModule("node:tty").isatty(0);
  const { file, args, cwd, env } = program;
  const child = spawn(file, args, { cwd, env, detached: !inTerminal, stdio: ["inherit", ...outputs] });
  if (child.pid === undefined) throw (await once(child, "error"))[0];
  const group = programs.adopt(child.pid);
  child.stdout?.on("data", (chunk: Buffer) => onOutput(chunk, "stdout"));
  child.stderr?.on("data", (chunk: Buffer) => onOutput(chunk, "stderr"));
  const [exited, closed] = [once(child, "exit"), once(child, "close")];

  const end = async (): Promise<void> => {
    // Once the signal has ended their parent, nothing ties the processes that left its group to it.
    const tree = members([group]).map(({ pid }) => programs.adopt(pid));
    signalProcess(
      inTerminal ? group.pid : -group.pid,
      signal.reason instanceof Interrupt ? signal.reason.signal : "SIGTERM",
    );
    await Promise.race([exited, sleep(SIGNAL_GRACE_MS, undefined, { ref: false })]);
    await endGroups([group, ...tree]);
  };
  signal.addEventListener("abort", end);
  // The terminal sends Ctrl-C to the command too, which may take it as psql and pdb do, and go on.
  const resumeInterrupts = inTerminal ? deferInterrupts() : undefined;
  const [code, killer] = (await exited) as [number | null, NodeJS.Signals];
  const exitCode = code ?? 128 + constants.signals[killer];
  await Promise.race([closed, sleep(TRAILING_OUTPUT_MS, undefined, { ref: false })]);
  signal.removeEventListener("abort", end);
  for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
  resumeInterrupts?.({ deliver: exitCode !== 0 });
  signal.throwIfAborted();
  return { exitCode, timedOut: false };
}
