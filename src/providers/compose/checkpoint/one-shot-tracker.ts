import { deferred } from "../../../host/settle.js";
import { processesEnd } from "../../../platforms/docker/containers/exits.js";
import { addressesOf } from "../../../platforms/docker/containers/network.js";
import { haveOneNetwork, serviceOf } from "../../../platforms/docker/containers/project.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import type { StartOrder } from "../launch-order.js";
import { Neighbours } from "./neighbours.js";
import type { SavePoint } from "./save-point.js";
import { serves } from "./stack.js";

const LOOK_EVERY_MS = 20_000;

/** A launch at its save point. */
export interface Reached {
  servers: Container[];
  /** The one-shots' processes have ended. This rejects if one failed, which the engine may not have told yet. */
  succeeded: Promise<unknown>;
  neighbours: Neighbours;
  /** By server's container, the one-shots that talked to it. */
  callers: Map<string, string[]>;
  /** By one-shot, the `performance.now()` at which it was let start. */
  startsMs: Map<string, number>;
}

/** Follows a launch up to its save point, and notes which servers each one-shot talks to. */
export class OneShotTracker {
  readonly unfinished: Set<string>;
  private readonly neighbours: Neighbours;
  private readonly callers: Reached["callers"] = new Map();
  private readonly startsMs: Reached["startsMs"] = new Map();
  private readonly completions: Promise<void>[] = [];
  private readonly failed = deferred<never>();
  private readonly addresses = new Map<string, string[]>();
  private readonly finishes = new Map<string, Promise<void>>();

  constructor(
    private readonly order: StartOrder,
    private readonly savePoint: SavePoint,
    private readonly options: { hasIpv6: boolean; awaitsExitCodes: boolean },
  ) {
    this.neighbours = new Neighbours(order.readiness.watch.engine, options.hasIpv6);
    this.unfinished = new Set([...savePoint.oneShots, ...savePoint.servers]);
  }

  /** Resolves when the one-shots have ended and the servers serve. Rejects as soon as one is known to have failed. */
  async reached(): Promise<Reached> {
    const remember = async (): Promise<unknown> =>
      Promise.all((await this.running(this.savePoint.servers)).map((it) => this.neighbours.look(it)));
    const timer = setInterval(() => remember().catch(() => {}), LOOK_EVERY_MS).unref();
    const finishing = Promise.all([...this.unfinished].map((name) => this.finished(name)));
    await Promise.race([finishing, this.failed.promise]).finally(() => clearInterval(timer));
    const { neighbours, callers, startsMs } = this;
    const succeeded = Promise.all(this.completions);
    succeeded.catch(() => {});
    return { servers: await this.inspected(this.savePoint.servers), succeeded, neighbours, callers, startsMs };
  }

  /**
   * Call it before a service starts, and let it wait: a one-shot may get the address of those that it waited for,
   * whose neighbours must be known by then.
   */
  async clear(name: string, after: string[]): Promise<void> {
    await Promise.allSettled(after.map((other) => this.finished(other)));
    if (!this.savePoint.oneShots.includes(name)) return;
    this.startsMs.set(name, performance.now());
    this.catchAddresses(name).catch(() => {});
  }

  /**
   * A quick one-shot has ended, and lost its address, before the engine lets its container be inspected. The list waits
   * for no container. The network must not be asked: see `Networks.inspect`.
   */
  private async catchAddresses(name: string): Promise<void> {
    const { engine, signal } = this.order.readiness.watch;
    const ids = (await this.order.started(name)).map(({ Id }) => Id);
    for (const container of await engine.containers.list({ id: ids }, { signal })) {
      const addresses = addressesOf(container);
      if (addresses.length > 0) this.addresses.set(container.Id, addresses);
    }
  }

  private finished(name: string): Promise<void> {
    const finish = async (): Promise<void> => {
      const containers = await this.order.started(name);
      const isOneShot = this.savePoint.oneShots.includes(name);
      await Promise.all(containers.map((it) => (isOneShot ? this.follow(it) : serves(this.order.readiness, it))));
      this.unfinished.delete(name);
    };
    const finishing = this.finishes.get(name) ?? finish();
    this.finishes.set(name, finishing);
    return finishing;
  }

  private async follow({ Id }: Container): Promise<void> {
    const { readiness } = this.order;
    const started = await readiness.watch.engine.containers.inspect(Id, { signal: readiness.watch.signal });
    const completion = readiness.completed(started);
    this.completions.push(completion);
    completion.catch(this.failed.reject);
    // The engine has nothing more to tell of one that runs once, at a known address, but its exit code.
    const runsOnce = ["", "no"].includes(started.HostConfig.RestartPolicy.Name);
    if (runsOnce && addressesOf(started).length > 0 && !this.options.awaitsExitCodes) {
      await processesEnd(readiness.watch.engine, [started], completion);
    } else {
      await completion;
      if ((await readiness.watch.current(Id))?.RestartCount) return this.noteCalls(started, []);
    }
    return this.noteCalls(started, this.addresses.get(Id) ?? addressesOf(started));
  }

  /** For a one-shot that has ended, and whose addresses were these. */
  private async noteCalls(oneShot: Container, own: string[]): Promise<void> {
    const servers = await this.running(this.savePoint.servers);
    // One that ended before its address could be read, or that was restarted, had any that is not accounted for.
    const taken = own.length > 0 ? [] : await this.addressesBeside(oneShot, servers);
    const isOwn = (address: string): boolean => (own.length > 0 ? own.includes(address) : !taken.includes(address));
    const looks = servers.map(async (server) => {
      if (haveOneNetwork(server, oneShot) || ((await this.neighbours.look(server))?.some(isOwn) ?? true))
        this.callers.set(server.Id, [...(this.callers.get(server.Id) ?? []), serviceOf(oneShot)]);
    });
    await Promise.all(looks);
  }

  /** Those of the containers that have run since before the one-shot ended. */
  private async addressesBeside(oneShot: Container, servers: Container[]): Promise<string[]> {
    const [others, ended] = await Promise.all([
      this.running(this.savePoint.oneShots),
      this.order.readiness.watch.current(oneShot.Id),
    ]);
    const endedMs = Date.parse((ended ?? oneShot).State.FinishedAt);
    return [...servers, ...others].filter(({ State }) => Date.parse(State.StartedAt) < endedMs).flatMap(addressesOf);
  }

  private async running(names: string[]): Promise<Container[]> {
    return (await this.inspected(names)).filter(({ State }) => State.Running);
  }

  private async inspected(names: string[]): Promise<Container[]> {
    const { engine, signal } = this.order.readiness.watch;
    const created = await Promise.all(names.map((name) => this.order.created(name)));
    return Promise.all(created.flat().map(({ Id }) => engine.containers.inspect(Id, { signal })));
  }
}
