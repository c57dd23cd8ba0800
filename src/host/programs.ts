import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { constants } from "node:os";
import { delimiter, resolve } from "node:path";
import type { Readable } from "node:stream";
import { endGroups, type Group, GroupFile, identify } from "./groups.js";
import { signalProcess } from "./process-table.js";

/** How long output may trail a program's exit. Only something that it left in the background takes that long. */
const TRAILING_OUTPUT_MS = 200;

export type OutputSink = (chunk: Buffer, stream: "stdout" | "stderr") => void;

export interface Exit {
  /** 128 + the signal's number when one ended it. */
  exitCode: number;
  timedOut: boolean;
}

export interface Program {
  file: string;
  args: string[];
  cwd?: string;
  /** The whole environment. */
  env: Readonly<Record<string, string>>;
  input?: string | NodeJS.ReadableStream;
  timeoutMs?: number;
  signal?: AbortSignal;
  onOutput?: OutputSink;
}

/** Starts one run's host programs, each in a process group of its own that release ends. */
export class Programs {
  private readonly groups: GroupFile | undefined;
  /** Pipes that something in the background still holds. */
  private readonly lingering = new Set<Readable>();

  /** Without a file, nothing is recorded: for programs that change nothing. */
  constructor(groupFile?: string) {
    this.groups = groupFile === undefined ? undefined : new GroupFile(groupFile);
  }

  /** A timeout or an abort ends the whole process tree. An abort rejects, as does a program that cannot start. */
  async run(program: Program): Promise<Exit> {
    const { signal, timeoutMs, onOutput } = program;
    signal?.throwIfAborted();
    const { child, group } = await this.spawn(program, "pipe");
    let open = true;
    child.stdout?.on("data", (chunk: Buffer) => open && onOutput?.(chunk, "stdout"));
    child.stderr?.on("data", (chunk: Buffer) => open && onOutput?.(chunk, "stderr"));

    let ending: Promise<unknown> | undefined;
    const end = (): void => {
      ending ??= endGroups([group]);
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(end, timeoutMs);
    child.once("exit", () => clearTimeout(timer));
    signal?.addEventListener("abort", end);
    if (signal?.aborted) end();
    const exitCode = await this.finished(child);
    open = false;
    signal?.removeEventListener("abort", end);
    await ending;
    // Later, while the next command starts.
    setImmediate(() => signalProcess(-group.pid, 0) || this.groups?.forget(group));
    signal?.throwIfAborted();
    return { exitCode, timedOut: ending !== undefined };
  }

  /** The same, with the output as text. */
  async capture(program: Program): Promise<Exit & { stdout: string; stderr: string }> {
    const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    const onOutput: OutputSink = (chunk, stream) => {
      chunks[stream].push(chunk);
      program.onOutput?.(chunk, stream);
    };
    const exit = await this.run({ ...program, onOutput });
    return {
      ...exit,
      stdout: Buffer.concat(chunks.stdout).toString(),
      stderr: Buffer.concat(chunks.stderr).toString(),
    };
  }

  /** Starts a program that may outlive this process, writing to an open file or to nowhere. */
  async start(program: Program, output: number | "ignore", mark?: string): Promise<Group> {
    const { child, group } = await this.spawn(program, output, mark);
    child.unref();
    return group;
  }

  /** Puts a process under release's care. */
  adopt(pid: number, mark?: string): Group {
    const group = { ...identify(pid), mark };
    this.groups?.add(group);
    return group;
  }

  /** Before this process exits and the stack stays: what writes to our pipes would die of SIGPIPE. */
  outliveUs(): void {
    for (const pipe of this.lingering) spawn("cat", { stdio: [pipe, "ignore", "ignore"], detached: true }).unref();
  }

  private async spawn(
    program: Program,
    output: "pipe" | "ignore" | number,
    mark?: string,
  ): Promise<{ child: ChildProcess; group: Group }> {
    const { cwd, env, input } = program;
    const child = spawn("/bin/sh", heldUntilRecorded(program), {
      cwd,
      env,
      detached: true,
      stdio: ["pipe", output, output],
    });
    if (child.pid === undefined) {
      const error = await new Promise<Error>((resolve) => child.once("error", resolve));
      throw cwd === undefined || existsSync(cwd) ? error : new Error(`cannot run in ${cwd}: there is no such folder`);
    }
    let group: Group;
    try {
      group = this.adopt(child.pid, mark);
    } catch (error) {
      // Release has taken the record. The held program would wait for good, and keep this process alive.
      child.stdin?.destroy();
      throw error;
    }
    // A program need not read its input.
    const stdin = child.stdin?.on("error", () => {});
    if (typeof input === "object" && stdin) {
      stdin.write("\n");
      input.pipe(stdin);
    } else stdin?.end(`\n${input ?? ""}`);
    return { child, group };
  }

  private finished(child: ChildProcess): Promise<number> {
    return new Promise((resolve) => {
      child.once("exit", (code, signal) => {
        const exitCode = code ?? 128 + constants.signals[signal ?? "SIGKILL"];
        const giveUp = (): void => {
          for (const pipe of [child.stdout, child.stderr] as Socket[]) {
            if (!pipe.destroyed) this.lingering.add(pipe.unref().once("close", () => this.lingering.delete(pipe)));
          }
          resolve(exitCode);
        };
        const timer = setTimeout(() => setImmediate(giveUp), TRAILING_OUTPUT_MS);
        child.once("close", () => {
          clearTimeout(timer);
          resolve(exitCode);
        });
      });
    });
  }
}

/**
 * The arguments of a shell that runs the program only after reading one line. We send it once the group is on
 * record, so that being killed in between leaves nothing running that the watchdog does not know of.
 */
function heldUntilRecorded({ file, args, input, env, cwd }: Program): string[] {
  const wait = `read -r _ || exit; ${input === undefined ? "exec </dev/null; " : ""}`;
  if (file === "sh" && args[0] === "-c") return ["-c", wait + args[1], ...args.slice(2)];
  assertInstalled({ file, env, cwd });
  return ["-c", `${wait}exec "$@"`, "sh", file, ...args];
}

type Lookup = Pick<Program, "file" | "env" | "cwd">;

/** The program's absolute path, as a shell would find it. */
export function findProgram({ file, env, cwd }: Lookup): string | undefined {
  const folders = file.includes("/") ? [""] : (env.PATH ?? "/usr/bin:/bin").split(delimiter);
  return folders.map((folder) => resolve(cwd ?? "", folder, file)).find((path) => existsSync(path));
}

export function assertInstalled(program: Lookup): void {
  if (findProgram(program) !== undefined) return;
  throw Object.assign(new Error(`cannot run ${program.file}: it is not installed, or not on PATH`), { code: "ENOENT" });
}
