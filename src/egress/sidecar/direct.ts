import type { Server } from "node:http";
import type { Socket } from "node:net";
import { relayConnection } from "../../platforms/host/network/splice.js";
import type { Policy } from "./policy.js";
import { parseAuthority } from "./rules.js";
import { sniff } from "./sniff.js";

/** In SMTP or MySQL the server speaks first, so silence has to end the wait. */
const SILENCE_MS = 200;
const CLIENT_FIRST_MS = 10_000;
const MAX_NAMES_PER_CLIENT = 1000;

/** Serves programs that ignore the proxy variables: every allowed name resolves to the sidecar, which stands in for it. */
export class DirectRoutes {
  private readonly lookedUp = new Map<string, Set<string>>();

  constructor(
    private readonly policy: Policy,
    private readonly proxy: Server,
  ) {}

  remember(clientAddress: string, host: string): void {
    const hosts = this.lookedUp.get(clientAddress) ?? new Set();
    if (hosts.size < MAX_NAMES_PER_CLIENT) this.lookedUp.set(clientAddress, hosts.add(host));
  }

  async accept(socket: Socket): Promise<void> {
    const { policy } = this;
    const { localPort: port = 0, remoteAddress = "" } = socket;
    const known = [...(this.lookedUp.get(remoteAddress) ?? [])];
    const candidates = known.filter((host) => policy.lists(host, port));
    const clientFirst = [80, 443].includes(port) || known.some((host) => policy.credentialsFor(host, port).length > 0);
    const opening = await sniff(socket, clientFirst ? CLIENT_FIRST_MS : SILENCE_MS);
    if (opening.kind === "http") {
      this.proxy.emit("connection", socket);
      socket.resume();
      return;
    }
    const client = await policy.stack.identify(remoteAddress);
    const named = opening.kind === "tls" ? parseAuthority(opening.host)?.host : undefined;
    if (named === undefined && candidates.length > 1) {
      const reason = `this protocol names no host, and ${candidates.join(" and ")} share the port`;
      throw policy.deny(client, { host: candidates.at(-1) ?? "", port }, reason);
    }
    const host = named ?? candidates[0] ?? known.at(-1);
    if (host === undefined) socket.destroy();
    else relayConnection(socket, await policy.tunnel(client, { host, port }));
  }
}
