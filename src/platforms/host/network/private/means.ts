import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { RunContext } from "../../../../context.js";
import { messageOf } from "../../../../errors.js";
import { endGroups } from "../../../../host/groups.js";
import { findProcess } from "../../../../host/process-table.js";
import { assertInstalled, type Program } from "../../../../host/programs.js";
import { copyRoutes, type PortRoutes } from "../../../routes.js";
import { socketFolder } from "../../../socket.js";
import { liveDatabaseFolders } from "../databases.js";
import type { Means } from "../means.js";
import { RelayClient } from "./client.js";
import { type Enclosure, networkProgram, type StartedAgent, toolEnvironment } from "./enclosure.js";
import type { AgentHello, Denial } from "./protocol.js";

const START_TIMEOUT_MS = 60_000;
const LONGEST_SOCKET_NAME = "network.XXXXXX/relay.sock";

/**
 * A network for the run's commands, in which localhost is not the host's. Its relay and agent are on record, so they
 * last until release, and every process of the run uses the same pair.
 */
export class PrivateNetwork implements Means {
  private client: RelayClient | undefined;
  private agent: AgentHello | undefined;
  private starting: Promise<void> | undefined;
  /** Why it would not start. It is not tried again. */
  private failure: string | undefined;
  private readonly warned = new Set<string>();
  /** Holds the path of the running network's folder. */
  private readonly pointer: string;

  constructor(
    private readonly context: RunContext,
    private readonly enclosure: Enclosure,
  ) {
    this.pointer = join(context.place.scratch, enclosure.spawns ? "network-container" : "network-namespace");
  }

  describe({ forwards, denied }: PortRoutes): string {
    const numbers = (ports: { port: number }[]): string => [...new Set(ports.map(({ port }) => port))].join(", ");
    const shut = denied.filter(({ port }) => !forwards.some((forward) => forward.port === port));
    const effects = [
      ...(forwards.length > 0 ? [`localhost:${numbers(forwards)} leads to the copy`] : []),
      ...(shut.length > 0 ? [`the live stack's port ${numbers(shut)} is not reached`] : []),
    ];
    return `a private network (${this.enclosure.name})${effects.length > 0 ? `, where ${effects.join(" and ")}` : ""}`;
  }

  async obstacle(): Promise<string | undefined> {
    return this.failure ?? (this.client ? undefined : this.enclosure.obstacle());
  }

  async probe(): Promise<string | undefined> {
    return this.inUse() ? undefined : this.enclosure.probe?.();
  }

  inUse(): boolean {
    return existsSync(this.pointer);
  }

  async open(routes: PortRoutes): Promise<string | undefined> {
    // A command may have ended the relay or removed the container, so a second try starts anew.
    for (let tries = 0; tries < 2; tries++) {
      this.starting ??= this.attachOrStart();
      const { starting } = this;
      await starting;
      if (this.failure !== undefined) return this.failure;
      const agent = await this.client?.ask({ routes });
      if (agent) {
        this.agent = agent;
        return undefined;
      }
      if (this.starting === starting) this.starting = undefined;
    }
    return "its relay ended";
  }

  wrap(program: Program): Program {
    assertInstalled(program);
    if (!this.client || !this.agent) throw new Error("the private network is not open");
    return this.enclosure.wrap(program, this.client.folder, this.agent);
  }

  async sync(): Promise<void> {
    if (!this.inUse()) return;
    this.client ??= await this.connect(readFileSync(this.pointer, "utf8"));
    await this.client?.ask({ routes: copyRoutes(this.context) });
  }

  async close(): Promise<void> {
    await this.starting?.catch(() => {});
    this.client?.close();
  }

  private async attachOrStart(): Promise<void> {
    this.client?.close();
    this.client = this.inUse() ? await this.connect(readFileSync(this.pointer, "utf8")) : undefined;
    this.client ??= await this.start();
  }

  private async start(): Promise<RelayClient | undefined> {
    const { context } = this;
    const folder = mkdtempSync(join(socketFolder(context.place.scratch, LONGEST_SOCKET_NAME), "network."));
    writeFileSync(join(folder, "hosts"), existsSync("/etc/hosts") ? readFileSync("/etc/hosts") : "");
    const [file = "", ...args] = networkProgram("relay", folder);
    const relay = await context.programs.start({ file, args, env: toolEnvironment(context), cwd: "/" }, "ignore");
    let agent: StartedAgent | undefined;
    try {
      agent = await this.enclosure.start(folder, await liveDatabaseFolders(context));
      const started = performance.now();
      const waitedMs = (): number => performance.now() - started;
      for (; waitedMs() < START_TIMEOUT_MS; await sleep(3 + waitedMs() / 20)) {
        const client = await this.connect(folder);
        if (client) {
          writeFileSync(this.pointer, folder);
          return client;
        }
        // Release may have come while the network started ahead of a command.
        if (findProcess(relay.pid)?.zombie !== false) throw new Error((await agent.lastWords()) || "its relay ended");
        const lastWords = await agent.lastWords();
        if (lastWords !== undefined) throw new Error(lastWords.trim().split("\n")[0] || "its agent ended");
      }
      throw new Error(`it did not start within ${START_TIMEOUT_MS / 1000} s`);
    } catch (error) {
      this.failure = messageOf(error);
      await Promise.all([endGroups([relay]), agent?.remove()]);
      return undefined;
    }
  }

  private connect(folder: string): Promise<RelayClient | undefined> {
    return RelayClient.connect(folder, ({ host, port, protocol, holder }: Denial) => {
      const name = `${protocol === "tcp" ? "" : "UDP "}port ${port}${host ? ` of ${host}` : ""}`;
      if (this.warned.has(name)) return;
      this.warned.add(name);
      const way = host ? "write isolate: false beside the command's run" : `add "host-port:${port}" to share`;
      this.context.journal.warn(`a command was kept from ${name}, which belongs to ${holder}. To allow it, ${way}`);
    });
  }
}
