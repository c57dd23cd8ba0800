import { readFile } from "node:fs/promises";
import { addressOf, socketRows } from "../../../host/socket-table.js";
import type { Container, ContainerSummary } from "../engine/container-types.js";
import { type Engine, unlessRefused } from "../engine/engine.js";
import { ProcInspector, parseInside } from "./inside.js";
import { isRunning } from "./project.js";

/** What a running container's /proc/net shows. */
export interface Network {
  /** Its own addresses. */
  addresses: string[];
  /** TCP ports that other containers can reach. */
  listening: number[];
  connections: Connection[];
  /** The IPv4 addresses with which it has exchanged a packet since it started. */
  neighbours: string[];
  /** Changes whenever it is sent something. Absent when it has a Unix socket, whose traffic is not counted. */
  received?: string;
}

export interface Connection {
  isOutgoing: boolean;
  localPort: number;
  remote: string;
  /** `dead`: the other side has gone, and the program still holds it. `over`: only the kernel remembers it. */
  state: "open" | "dead" | "over";
}

const STATES: Record<string, Connection["state"]> = { "01": "open", "08": "dead" };

/** Undefined when there is no way to look, or the network is not the container's own. */
export async function networkOf(engine: Engine, container: Container): Promise<Network | undefined> {
  const text = await tablesOf(engine, container, ["tcp", "tcp6", "unix", "arp", "snmp"]);
  if (!text.includes("local_address")) return undefined;
  const { ports, privatePorts, unixSocket } = parseInside(text);
  const rows = socketRows(text).filter(({ remotePort }) => remotePort !== 0);
  const connections = rows.map(({ localPort, remote, state }): Connection => {
    const isOutgoing = !ports.has(localPort) && !privatePorts.has(localPort);
    return { isOutgoing, localPort, remote: addressOf(remote), state: STATES[state] ?? "over" };
  });
  return {
    addresses: addressesOf(container),
    listening: [...ports],
    connections,
    neighbours: neighboursIn(text),
    received: unixSocket ? undefined : text.match(/^(Tcp|Udp): \d.*/gm)?.join(),
  };
}

/** The `neighbours` alone, which cost the kernel far less than the sockets. */
export async function neighboursOf(engine: Engine, container: Container): Promise<string[] | undefined> {
  const text = await tablesOf(engine, container, ["arp"]);
  return text.includes("HW address") ? neighboursIn(text) : undefined;
}

function neighboursIn(tables: string): string[] {
  return tables.match(/^[\d.]+(?= +0x)/gm) ?? [];
}

/** None once it has ended. */
export function addressesOf({ NetworkSettings }: Pick<ContainerSummary, "NetworkSettings">): string[] {
  const all = Object.values(NetworkSettings.Networks ?? {}).flatMap((it) => [it.IPAddress, it.GlobalIPv6Address ?? ""]);
  return all.filter((address) => address !== "");
}

/** Whether `client` is, or was in the last minute, connected to `server`. The side that closed first remembers it. */
export function dials(client: Network, server: Network): boolean {
  if (client.connections.some(({ isOutgoing, remote }) => isOutgoing && server.addresses.includes(remote))) return true;
  // The client's address may have been a one-shot's a moment ago, hence its own table of neighbours.
  return (
    client.neighbours.some((address) => server.addresses.includes(address)) &&
    server.connections.some(({ isOutgoing, remote }) => !isOutgoing && client.addresses.includes(remote))
  );
}

async function tablesOf(engine: Engine, container: Container, tables: string[]): Promise<string> {
  if (!isRunning(container) || container.HostConfig.NetworkMode === "host") return "";
  if (new ProcInspector(engine).isNear(container)) {
    const read = (table: string): Promise<string> =>
      readFile(`/proc/${container.State.Pid}/net/${table}`, "latin1").catch(() => "");
    return (await Promise.all(tables.map(read))).join("");
  }
  return outputOf(engine, container, ["cat", ...tables.map((table) => `/proc/net/${table}`)]);
}

/** Empty for a container that has just stopped. */
export async function outputOf(engine: Engine, { Id }: Container, argv: string[]): Promise<string> {
  return (await unlessRefused(engine.execs.capture(Id, { argv })))?.output ?? "";
}
