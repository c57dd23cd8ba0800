import { PassThrough } from "node:stream";
import { Failure } from "../../../errors.js";
import type { Exit } from "../../../host/programs.js";
import { shellWord } from "../../../manifest/quoting.js";
import type { ExecRequest } from "../../../providers/provider.js";
import { execIn } from "../../containers/exec.js";
import type { Container } from "../engine/container-types.js";
import { EngineError } from "../engine/engine.js";
import { serviceOf } from "./project.js";
import type { Watch } from "./watch.js";

const DEFAULT_TIMEOUT_MS = 30_000;
/** Were the check among the waiting shell's arguments, the engine's own `pgrep -f` would find it there. */
const CHECK_WHEN_TOLD = 'read -r _ && eval "exec $TESTENV_CHECK" </dev/null';

/** A shell in the container, which runs the check when it is given a line. Without one it fails. */
interface Shell {
  input: PassThrough;
  ending: AbortController;
  exit: Promise<Exit>;
}

/** Our own runs of a container's health check, beside the engine's. */
export class HealthCommand {
  runs = 0;
  /** The run that has not ended yet. */
  underWay: Promise<boolean | undefined> | undefined;
  private hasShell = true;
  private waiting: Shell | undefined;
  private readonly argv: string[];
  private readonly timeoutMs: number;

  constructor(
    private readonly watch: Watch,
    private readonly container: Container,
  ) {
    const { Healthcheck: { Test: [form, ...words] = [], Timeout = 0 } = {}, Shell } = container.Config;
    this.argv = form === "CMD-SHELL" ? [...(Shell ?? ["/bin/sh", "-c"]), ...words] : words;
    this.timeoutMs = Math.ceil(Timeout / 1e6) || DEFAULT_TIMEOUT_MS;
  }

  /** Opens the next run's shell ahead, which takes longer than most checks do. It waits until `unwanted` aborts. */
  prepare(unwanted: AbortSignal): void {
    // Over ssh, connections are few.
    if (this.waiting || !this.hasShell || unwanted.aborted || this.watch.engine.endpoint.maxConnections) return;
    this.waiting = this.openShell();
    unwanted.addEventListener("abort", this.dismiss);
  }

  private readonly dismiss = (): void => void this.waiting?.input.end();

  /** Whether it passes; undefined when it outlasts its timeout. */
  async run(): Promise<boolean | undefined> {
    this.runs++;
    this.underWay = this.execute().catch((error: unknown) =>
      error instanceof EngineError ? false : Promise.reject(error),
    );
    return this.underWay.finally(() => {
      this.underWay = undefined;
    });
  }

  /** Under a shell, where there is one, since only that lets us end a check that hangs. */
  private async execute(): Promise<boolean | undefined> {
    const { argv, timeoutMs, watch } = this;
    try {
      const { exitCode, timedOut } = await (this.hasShell
        ? this.inShell()
        : this.exec({ argv, timeoutMs, signal: watch.signal }));
      return timedOut ? undefined : exitCode === 0;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!this.hasShell) return false;
      this.hasShell = false;
      return this.execute();
    }
  }

  private async inShell(): Promise<Exit> {
    const { signal } = this.watch;
    signal.throwIfAborted();
    const { input, ending, exit } = this.waiting ?? this.openShell();
    this.waiting = undefined;
    const end = (): void => ending.abort();
    const timer = setTimeout(end, this.timeoutMs);
    signal.addEventListener("abort", end);
    input.write("\n");
    try {
      return await exit;
    } catch (error) {
      signal.throwIfAborted();
      if (!ending.signal.aborted) throw error;
      return { exitCode: 1, timedOut: true };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
    }
  }

  private openShell(): Shell {
    const [input, ending] = [new PassThrough(), new AbortController()];
    const env = { TESTENV_CHECK: this.argv.map(shellWord).join(" ") };
    const exit = this.exec({ argv: ["sh", "-c", CHECK_WHEN_TOLD], env, input, signal: ending.signal });
    exit.catch(() => {});
    return { input, ending, exit };
  }

  private exec(request: ExecRequest): Promise<Exit> {
    const { container, watch } = this;
    return execIn((command) => watch.engine.execs.run(container.Id, command), serviceOf(container), request);
  }
}
