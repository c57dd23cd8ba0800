import type { RunContext } from "../context.js";
import { engineOf } from "../platforms/docker/connection.js";
import { crashesOf } from "../providers/crashes.js";
import type { Stack } from "../providers/provider.js";
import { Channel } from "./channel.js";
import { conceal, credentialsOf } from "./placeholders.js";
import type { SidecarConfig } from "./sidecar/protocol.js";
import { TrafficLog } from "./traffic-log.js";

export const SIDECAR_STOPPED = "the egress proxy has stopped, so the stack has no way out and no published ports";

/** One run's hold on the sidecar: its reports go to the journal for as long as it is open. */
export class SidecarWatch {
  private stopRoster: (() => void) | undefined;

  private constructor(
    private readonly context: RunContext,
    private readonly channel: Channel,
    private readonly log: TrafficLog,
  ) {}

  static async open(context: RunContext, container: string): Promise<SidecarWatch> {
    const log = new TrafficLog(context.journal);
    const channel = await Channel.open(await engineOf(context), container, (traffic) => log.record(traffic));
    return new SidecarWatch(context, channel, log);
  }

  async configure(config: SidecarConfig): Promise<void> {
    if (await this.channel.configure(config, this.context.signal)) return;
    throw new Error(`the egress proxy did not start; its image needs Node 18 or later${this.lastWords()}`);
  }

  /** For a sidecar that has its settings. */
  async keepInformed(): Promise<SidecarWatch> {
    const engine = await engineOf(this.context);
    if (engine.podman)
      this.stopRoster = await (await import("./roster.js")).keepRoster(this.context, engine, this.channel);
    return this;
  }

  /** Puts all that the sidecar has seen so far in the journal. */
  async flush(): Promise<void> {
    await this.channel.sync();
    this.log.flush();
  }

  close(): void {
    this.stopRoster?.();
    this.channel.close();
  }

  /** The stack, with the sidecar as a part of it. */
  around(stack: Stack): Stack {
    const credentials = credentialsOf(this.context);
    const synced = <T>(pending: Promise<T>): Promise<T> => pending.finally(() => this.channel.sync());
    return {
      layout: stack.layout,
      ready: (options) => synced(stack.ready(options)).finally(() => this.assertOpen()),
      assertAlive: () => stack.assertAlive().finally(() => this.assertOpen()),
      watchCrashes: async (options) => stack.watchCrashes?.(options),
      crashes: () => crashesOf(stack),
      observe: (service) => stack.observe(service),
      logs: (service, options) => stack.logs(service, options),
      exec: (service, { argv, env = {}, ...request }) =>
        synced(
          stack.exec(service, {
            ...request,
            argv: argv.map((word) => conceal(word, credentials)),
            env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, conceal(value, credentials)])),
          }),
        ),
      fetchFiles: stack.fetchFiles?.bind(stack),
      sync: stack.sync?.bind(stack),
      restart: stack.restart?.bind(stack),
      saveData: stack.saveData?.bind(stack),
      reset: stack.reset?.bind(stack),
      refresh: () => stack.refresh(),
      stop: async (signal) => {
        await stack.stop(signal).finally(() => this.flush());
        if (!this.channel.isOpen) this.context.journal.warn(this.endedMessage());
      },
      detach: () => {
        this.close();
        stack.detach();
      },
    };
  }

  private assertOpen(): void {
    if (!this.channel.isOpen) throw new Error(this.endedMessage());
  }

  private endedMessage(): string {
    return SIDECAR_STOPPED + this.lastWords();
  }

  private lastWords(): string {
    return this.channel.errors === "" ? "" : `\n${this.channel.errors.trim()}`;
  }
}
