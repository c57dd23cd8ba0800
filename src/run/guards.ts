import type { CommandGuards, RunContext } from "../context.js";
import type { Program } from "../host/programs.js";
import type { Guard, GuardOptions } from "../platforms/guard.js";
import { hostPlatform, SHARED_PLATFORMS } from "../platforms/registry.js";
import { openProviderGuards } from "../providers/registry.js";
import { claimLate } from "./claim.js";

/** The guards of one process of a run. None is loaded until a command needs them. */
export class Guards implements CommandGuards {
  readonly started = { guarded: 0, unguarded: 0 };
  private opening: Promise<Guard[]> | undefined;
  /** The guards outlast an interrupt, since teardown's commands need them. */
  private closing = new AbortController();

  /** `socketName` tells this process's sockets from those of the run's other processes. */
  constructor(
    private readonly contextUntil: (signal: AbortSignal) => RunContext,
    readonly socketName = String(process.pid),
  ) {}

  async wrap(program: Program, { isolate = true }: { isolate?: boolean } = {}): Promise<Program> {
    this.started[isolate ? "guarded" : "unguarded"]++;
    if (!isolate) return program;
    return unlessAborted(this.wrapInEach(program), program.signal);
  }

  async describe(): Promise<string[]> {
    const phrases = await Promise.all((await this.open()).toReversed().map((guard) => guard.describe()));
    return phrases.filter((phrase) => phrase !== undefined);
  }

  async lapses(): Promise<string[]> {
    return (await this.open()).flatMap((guard) => guard.lapse?.() ?? []);
  }

  async syncPorts(): Promise<void> {
    await Promise.all(((await this.opening) ?? []).map((guard) => guard.sync?.()));
  }

  /** Starts what the first command would wait for. A failure here comes again, and is reported, when one starts. */
  warmUp(): void {
    this.open().then(
      (guards) => guards.map((guard) => guard.warmUp?.()),
      () => {},
    );
  }

  async close(): Promise<void> {
    const guards = (await this.opening?.catch(() => undefined)) ?? [];
    this.opening = undefined;
    await Promise.all(guards.map((guard) => guard.close()));
    this.closing.abort();
    this.closing = new AbortController();
  }

  private async wrapInEach(program: Program): Promise<Program> {
    let wrapped = program;
    for (const guard of await this.open()) wrapped = await guard.wrap(wrapped);
    return wrapped;
  }

  /** In the order in which they wrap a program: the host's, which may change what is started, is outermost. */
  private open(): Promise<Guard[]> {
    if (this.opening) return this.opening;
    const context = this.contextUntil(this.closing.signal);
    let claiming: Promise<void> | undefined;
    const options: GuardOptions = {
      socketName: this.socketName,
      syncPorts: () => this.syncPorts(),
      claim() {
        claiming ??= claimLate(context);
        return claiming;
      },
    };
    this.opening = Promise.all([
      ...SHARED_PLATFORMS.map((platform) => platform.guard(context, options)),
      openProviderGuards(context, options),
      hostPlatform.guard(context, options),
    ]).then((guards) => guards.flat());
    return this.opening;
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (signal === undefined) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
