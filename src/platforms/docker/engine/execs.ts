import { addAbortSignal } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { OutputSink } from "../../../host/programs.js";
import type { Terminal } from "../../../providers/provider.js";
import { EngineError, notRunning, unlessMissing } from "./errors.js";
import { demultiplex } from "./frames.js";
import type { Transport } from "./transport.js";

export interface ExecOptions {
  argv: string[];
  env?: Record<string, string>;
  cwd?: string;
  user?: string;
  privileged?: boolean;
  input?: NodeJS.ReadableStream;
  /** Gives the program a terminal of this size. */
  terminal?: Pick<Terminal, "size" | "onResize">;
  /** Stops the waiting, not the program: the engine has no call that ends an exec. */
  signal?: AbortSignal;
  onOutput?: OutputSink;
}

export class Execs {
  constructor(private readonly api: Transport) {}

  /** Runs a program in a running container, and resolves to its exit code. */
  async run(container: string, options: ExecOptions): Promise<number> {
    const { argv, env = {}, input, signal } = options;
    const json = {
      Cmd: argv,
      Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
      WorkingDir: options.cwd,
      User: options.user,
      Privileged: options.privileged,
      AttachStdin: input !== undefined,
      AttachStdout: true,
      AttachStderr: true,
      Tty: options.terminal !== undefined,
    };
    const path = `/containers/${container}/exec`;
    const { Id } = await this.api.json<{ Id: string }>({ method: "POST", path, json, signal });
    await this.attach(Id, options);
    return this.exitCode(Id, signal);
  }

  /** The same, with both streams as one text. For programs that print little. */
  async capture(container: string, options: ExecOptions): Promise<{ exitCode: number; output: string }> {
    const chunks: Buffer[] = [];
    const exitCode = await this.run(container, { ...options, onOutput: (chunk) => chunks.push(chunk) });
    return { exitCode, output: Buffer.concat(chunks).toString() };
  }

  private async attach(id: string, { input, terminal, signal, onOutput }: ExecOptions): Promise<void> {
    const json = { Detach: false, Tty: terminal !== undefined };
    const socket = await this.api.hijack({ method: "POST", path: `/exec/${id}/start`, json, signal });
    const resize = (): void => {
      const { rows: h, columns: w } = terminal?.size() ?? {};
      // It fails for a program that has just ended.
      this.api.json({ method: "POST", path: `/exec/${id}/resize`, query: { h, w } }).catch(() => {});
    };
    terminal?.onResize(resize);
    if (terminal) resize();
    if (signal) addAbortSignal(signal, socket);
    input?.pipe(socket);
    try {
      if (terminal) for await (const data of socket) onOutput?.(data, "stdout");
      else for await (const { data, stream } of demultiplex(socket)) onOutput?.(data, stream);
    } catch (error) {
      signal?.throwIfAborted();
      // The engine hangs up on input that the program ended without reading.
      if (!input || !["EPIPE", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    } finally {
      input?.unpipe(socket);
      socket.destroy();
    }
  }

  /** The output can end before the engine has recorded the exit. */
  private async exitCode(id: string, signal?: AbortSignal): Promise<number> {
    for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, 250)) {
      const state = await unlessMissing(
        this.api.json<{ Running: boolean; ExitCode: number | null }>({ path: `/exec/${id}/json`, signal }),
      );
      if (!state) throw new EngineError(404, "the container ended, and the command's exit code was lost with it");
      if (!state.Running) return state.ExitCode ?? Promise.reject(notRunning());
      await sleep(pauseMs, undefined, { signal });
    }
  }
}
