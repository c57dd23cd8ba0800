import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { HostContext } from "../../context.js";
import { Failure, StaleStackError } from "../../errors.js";
import { runInForeground } from "../../host/foreground.js";
import { filesMatching } from "../../host/glob.js";
import { endGroups, members } from "../../host/groups.js";
import { poll } from "../../host/poll.js";
import { accepts } from "../../host/ports.js";
import { findProcess } from "../../host/process-table.js";
import type { Exit } from "../../host/programs.js";
import { addressedPortKeys, portKey } from "../../manifest/uses.js";
import { isJob, mayFail, SIGNAL_CODES } from "../crashes.js";
import type { Layout, PublishedPort } from "../layout.js";
import { knownService } from "../layout.js";
import type { Crash, ExecRequest, Instance, LogOptions, Stack } from "../provider.js";
import { readLog } from "./log.js";

const KILLED = 137;
const PORT_RELEASE_MS = 5000;

/** In the private scratch folder, since the log is not redacted until it is read. */
export function filesOf(
  { place }: HostContext,
  name: string,
): Record<"log" | "exitCode" | "oomKills" | "again" | "hold", string> {
  const stem = join(place.scratch, "processes", encodeURIComponent(name));
  return {
    log: `${stem}.log`,
    exitCode: `${stem}.exit`,
    oomKills: `${stem}.oom`,
    again: `${stem}.again`,
    hold: `${stem}.hold`,
  };
}

/** How many processes Linux has killed for memory since it started. */
export function oomKills(): string {
  return (existsSync("/proc/vmstat") && /^oom_kill (\d+)/m.exec(readFileSync("/proc/vmstat", "utf8"))?.[1]) || "";
}

/** Host processes. All that it knows is in files and the process table, so any process can hold it. */
export class ProcessStack implements Stack {
  constructor(
    private readonly context: HostContext,
    readonly layout: Layout,
  ) {}

  async ready({ timeoutMs }: { timeoutMs: number }): Promise<void> {
    const addressed = addressedPortKeys(this.context.loaded.manifest);
    const waits = Object.entries(this.layout.services).map(async ([service, { ports }]) => {
      const [port] = ports;
      if (isJob(this.context, service)) await this.awaitExit(service, timeoutMs);
      else if (port !== undefined && addressed.includes(portKey(service)))
        await this.awaitListening(service, port, timeoutMs);
      this.context.journal.emit("service.ready", `${service} is ready`, { payload: { service } });
    });
    await Promise.all(waits);
    await this.assertAlive();
  }

  async assertAlive(): Promise<void> {
    for (const service of Object.keys(this.layout.services)) {
      const { status, exitCode } = this.instance(service);
      const isSpared = this.context.outlastsCrashes || mayFail(this.context, service);
      if (status === "exited" && exitCode !== 0 && !isSpared) throw this.failure(service, ending(exitCode));
    }
  }

  async crashes(): Promise<Crash[]> {
    return Object.keys(this.layout.services).flatMap((service) => {
      const { status, exitCode = KILLED } = this.instance(service);
      if (status !== "exited" || exitCode === 0) return [];
      if (!SIGNAL_CODES.includes(exitCode)) return [{ service, how: `exited with code ${exitCode}` }];
      const { oomKills: before } = filesOf(this.context, service);
      const starved = exitCode === KILLED && readFileSync(before, "utf8") !== oomKills();
      if (!starved) this.context.journal.warn(`${service} was ended by a signal, which is taken to be on purpose`);
      return starved ? [{ service, how: "was killed while the machine was out of memory" }] : [];
    });
  }

  async observe(service: string): Promise<Instance[]> {
    return Object.hasOwn(this.layout.services, service) ? [this.instance(service)] : [];
  }

  logs(service: string, options: LogOptions = {}): AsyncIterable<Uint8Array> {
    return readLog(filesOf(this.context, knownService(this.layout, service)).log, options);
  }

  async exec(
    service: string,
    { argv: [file = "", ...args], env, cwd = "", collect, terminal, ...rest }: ExecRequest,
  ): Promise<Exit> {
    const { context } = this;
    const own = context.loaded.manifest.phases.launch?.processes?.[knownService(this.layout, service)];
    const PORT = String(this.layout.services[service]?.ports[0]?.port);
    const beside = context.program({ run: "", cwd: own?.cwd, env: { PORT, ...own?.env } });
    const program = {
      signal: context.signal,
      ...rest,
      file,
      args,
      cwd: resolve(beside.cwd ?? "", cwd),
      env: { ...beside.env, ...env },
    };
    const guarded = await context.guards.wrap(program, own);
    // It runs on this machine, so it can have the terminal itself.
    const { signal, onOutput = () => {} } = program;
    const exit = await (terminal
      ? runInForeground(context.programs, guarded, { stdout: process.stdout, signal, onOutput })
      : context.programs.run(guarded));
    if (collect === undefined) return exit;
    for (const { path, name } of await filesMatching(program.cwd, collect.globs)) {
      await cp(path, join(collect.into, name), { preserveTimestamps: true });
    }
    return exit;
  }

  async restart(services: string[]): Promise<void> {
    const commands = services.map((service) => {
      const group = this.layout.services[service]?.group;
      const running = group ? members([group]) : [];
      const below = running.filter(({ pid }) => pid !== group?.pid);
      // Only its wrapper can start it again. That is gone once the command has returned, and out of reach in a container.
      if (below.length === running.length || !below.some(({ parent }) => parent === group?.pid))
        throw new StaleStackError(`the process ${service} cannot be restarted`);
      return { below, ...filesOf(this.context, service) };
    });
    for (const { again, hold } of commands) for (const file of [hold, again]) writeFileSync(file, "");
    await endGroups(commands.flatMap(({ below }) => below));
    // A dying process's other threads, or a relay before it, hold its port a moment longer, which would pass for ready.
    const ports = services.flatMap((service) => this.layout.services[service]?.ports ?? []);
    for await (const _ of poll({ pauseMs: 10, timeoutMs: PORT_RELEASE_MS })) {
      if (!(await Promise.all(ports.map((port) => accepts(port)))).includes(true)) break;
    }
    for (const { hold } of commands) rmSync(hold, { force: true });
  }

  async stop(): Promise<void> {}

  // A process reads the repo's own files, and nothing here holds a stream or a timer.
  async refresh(): Promise<void> {}
  detach(): void {}

  private async awaitExit(service: string, timeoutMs: number): Promise<void> {
    for await (const _ of poll({ pauseMs: 25, timeoutMs, signal: this.context.signal })) {
      if (this.instance(service).status === "exited") return;
    }
    throw this.failure(
      service,
      `did not finish within ${timeoutMs / 1000} s`,
      "if it needs longer, raise await_ready.timeout",
    );
  }

  private async awaitListening(service: string, port: PublishedPort, timeoutMs: number): Promise<void> {
    const { journal, signal } = this.context;
    const started = performance.now();
    journal.emit("waiting", `waiting for ${service} to listen on port ${port.port}`);
    while (!(await accepts(port))) {
      // In this order, so that one which fails in between is not taken to have ended well.
      const { status, exitCode } = this.instance(service);
      await this.assertAlive();
      const help = "have it listen on 127.0.0.1 at the port in $PORT";
      if (status === "exited" && exitCode !== 0) throw this.failure(service, ending(exitCode));
      if (status === "exited") throw this.failure(service, "exited with 0 and never listened", help);
      const waited = performance.now() - started;
      if (waited > timeoutMs)
        throw this.failure(service, `did not listen on port ${port.port} within ${timeoutMs / 1000} s`, help);
      await sleep(Math.min(5 + waited / 20, 250), undefined, { signal });
    }
  }

  private instance(name: string): Instance {
    const group = this.layout.services[name]?.group;
    const leader = group && findProcess(group.pid);
    const identity = { id: String(group?.pid), name, slot: this.context.place.slot };
    if (leader && !leader.zombie && leader.startTime === group.startTime) return { ...identity, status: "running" };
    const file = filesOf(this.context, name).exitCode;
    const exitCode = existsSync(file) ? Number(readFileSync(file, "utf8")) : undefined;
    // A command such as `server &` returns at once and leaves the service running in its group.
    const forked = exitCode === 0 && group !== undefined && members([group]).length > 0;
    return forked ? { ...identity, status: "running" } : { ...identity, status: "exited", exitCode };
  }

  private failure(service: string, what: string, help?: string): Failure {
    return new Failure(`${service} ${what}`, { service, help, at: ["phases", "launch", "processes", service] });
  }
}

function ending(exitCode: number | undefined): string {
  return exitCode === undefined ? "was killed" : `exited with ${exitCode}`;
}
