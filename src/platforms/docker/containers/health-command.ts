import { Failure } from "../../../errors.js";
import { execIn } from "../../containers/exec.js";
import type { Container } from "../engine/container-types.js";
import { EngineError } from "../engine/engine.js";
import { serviceOf } from "./project.js";
import type { Watch } from "./watch.js";

const DEFAULT_TIMEOUT_MS = 30_000;

/** Our own runs of a container's health check, beside the engine's. */
export class HealthCommand {
  runs = 0;
  /** The run that has not ended yet. */
  underWay: Promise<boolean | undefined> | undefined;
  private hasShell = true;

  constructor(
    private readonly watch: Watch,
    private readonly container: Container,
  ) {}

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
    const { container, watch } = this;
    const { Healthcheck: { Test: [form, ...words] = [], Timeout = 0 } = {}, Shell } = container.Config;
    const check = form === "CMD-SHELL" ? [...(Shell ?? ["/bin/sh", "-c"]), ...words] : words;
    const argv = this.hasShell ? ["sh", "-c", 'exec "$@"', "sh", ...check] : check;
    const request = { argv, timeoutMs: Math.ceil(Timeout / 1e6) || DEFAULT_TIMEOUT_MS, signal: watch.signal };
    try {
      const { exitCode, timedOut } = await execIn(
        (command) => watch.engine.execs.run(container.Id, command),
        serviceOf(container),
        request,
      );
      return timedOut ? undefined : exitCode === 0;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!this.hasShell) return false;
      this.hasShell = false;
      return this.execute();
    }
  }
}
