import type { Socket } from "node:net";
import type { Address } from "../splice.js";
import { CATCH_PORT } from "./protocol.js";
import { type Connection, connectionsOf } from "./tables.js";

/**
 * Where something that came to the catch port was meant to go. Node cannot ask the kernel (SO_ORIGINAL_DST), but the
 * client's own socket still shows it.
 */
export class Destinations {
  private readonly carried = new Set<string>();

  constructor(private readonly agentPid: number) {}

  /** The firewall changes only the port of a connection, so `host` is known. */
  ofConnection(client: Socket, host: string): Address | undefined {
    const keyOf = (it: Connection): string => `${it.localPort}/${it.host}/${it.port}`;
    const waiting = connectionsOf(this.agentPid, "tcp").filter(
      (it) => it.host === host && ![it.port, it.localPort].includes(CATCH_PORT) && !this.carried.has(keyOf(it)),
    );
    // The kernel gives another source port to a client whose own was lately used for another port of that host.
    const found = waiting.find(({ localPort }) => localPort === client.remotePort) ?? onlyDestination(waiting);
    if (found === undefined) return undefined;
    this.carried.add(keyOf(found));
    client.once("close", () => this.carried.delete(keyOf(found)));
    return found;
  }

  /** Known only for a socket that is connected. */
  ofDatagram(senderPort: number): Address | undefined {
    return connectionsOf(this.agentPid, "udp").find((it) => it.localPort === senderPort && it.port !== CATCH_PORT);
  }
}

function onlyDestination(connections: Connection[]): Connection | undefined {
  return new Set(connections.map(({ port }) => port)).size === 1 ? connections[0] : undefined;
}
