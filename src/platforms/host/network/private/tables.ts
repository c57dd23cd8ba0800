import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { addressOf, socketRows } from "../../../../host/socket-table.js";
import { isLoopback, type Listener, parseSocketTable } from "../listeners.js";
import { DIALLED_TABLE } from "./protocol.js";

export const HAS_IPV6 = existsSync("/proc/net/if_inet6");

const buffer = Buffer.allocUnsafe(2048);
/** A row of a TCP table in another state than LISTEN. They all follow the listeners. */
const CONNECTION_ROW = /:\w{4} \w+:\w{4} 0[^A] /;

/** Synchronous, so that nothing of ours opens or closes while it reads, and it stops where the listeners end. */
export function listenersNow(pid: number | "self", protocol: Listener["protocol"]): Listener[] {
  return tablesOf(pid, protocol).flatMap((path) => {
    const fd = openSync(path, "r");
    let text = "";
    for (let length = 1; length > 0 && !(protocol === "tcp" && CONNECTION_ROW.test(text.slice(-length))); ) {
      length = readSync(fd, buffer);
      text += buffer.toString("latin1", 0, length);
    }
    closeSync(fd);
    return parseSocketTable(text, protocol);
  });
}

export interface Connection {
  localPort: number;
  host: string;
  port: number;
}

/** The sockets that have a peer and may still send or wait for a reply. A peer is given as the program named it. */
export function connectionsOf(pid: number, protocol: Listener["protocol"]): Connection[] {
  const text = tablesOf(pid, protocol).map((path) => readFileSync(path, "latin1"));
  // ESTABLISHED, FIN_WAIT1 and FIN_WAIT2.
  return socketRows(text.join(""))
    .filter(({ state }) => ["01", "04", "05"].includes(state))
    .map(({ localPort, remote, remotePort }) => ({ localPort, host: addressOf(remote), port: remotePort }));
}

/** The TCP ports of its own that the network has dialled in the last seconds. None where the firewall cannot list them. */
export function dialledPorts(pid: number): number[] {
  const paths = ["ipt", "ip6t"].map((family) => `/proc/${pid}/net/${family}_hashlimit/${DIALLED_TABLE}`);
  const text = paths.filter((path) => existsSync(path)).map((path) => readFileSync(path, "latin1"));
  return [...text.join("").matchAll(/->\S+:(\d+) /g)].map(([, port]) => Number(port));
}

/** Asks the kernel, since Node's list leaves out a bridge that has no container. */
export function isOwnAddress(address: string): boolean {
  if (isLoopback(address)) return true;
  if (!address.includes(":")) {
    const local = readFileSync("/proc/net/fib_trie", "latin1").matchAll(/-- (\S+)\n(?: +\/.*\n)*? +\/32 host LOCAL/g);
    return [...local].some(([, own]) => own === address);
  }
  const own = readFileSync("/proc/net/if_inet6", "latin1").match(/^\w{32}/gm) ?? [];
  return own.some((hex) => addressOf(Buffer.from(hex, "hex").swap32().toString("hex")) === address);
}

function tablesOf(pid: number | "self", protocol: Listener["protocol"]): string[] {
  return (HAS_IPV6 ? ["", "6"] : [""]).map((family) => `/proc/${pid}/net/${protocol}${family}`);
}
