import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { addressOf, type SocketRow, socketRows } from "../../../host/socket-table.js";

/** A TCP socket that listens, or a UDP socket that is bound and has no fixed peer. */
export interface Listener {
  protocol: "tcp" | "udp";
  /** Such as `127.0.0.1` or `::1`. `0.0.0.0` and `::` stand for every address; `::` most often takes IPv4 too. */
  address: string;
  port: number;
}

/** On Linux a run listens here too, which tells other runs that the port leads to a copy. It ends with the process. */
export const MARK = "127.116.101.1";

/** TCP's LISTEN, and the CLOSE in which an unconnected UDP socket stays. */
const STATES = { tcp: "0A", udp: "07" };

/** What listens in the network namespace of a process. macOS has only one. A TCP table costs the kernel some 3 ms. */
export async function listenersOf(
  pid: number | "self" = "self",
  protocols: Listener["protocol"][] = ["tcp", "udp"],
): Promise<Listener[]> {
  if (process.platform !== "linux") {
    const { stdout } = await promisify(execFile)("/usr/sbin/netstat", ["-anl"], { maxBuffer: 2 ** 28 });
    return parseNetstat(stdout).filter(({ protocol }) => protocols.includes(protocol));
  }
  const table = (name: string): Promise<string> => readFile(`/proc/${pid}/net/${name}`, "latin1");
  const found = protocols.map(async (protocol) => {
    // A kernel without IPv6 has no such table.
    const texts = await Promise.all([table(protocol), table(`${protocol}6`).catch(() => "")]);
    return parseSocketTable(texts.join(""), protocol);
  });
  return (await Promise.all(found)).flat();
}

/** The listeners in the text of /proc/net/tcp, tcp6, udp or udp6. */
export function parseSocketTable(text: string, protocol: Listener["protocol"]): Listener[] {
  return listenersAmong(socketRows(text), protocol);
}

export function listenersAmong(rows: SocketRow[], protocol: Listener["protocol"]): Listener[] {
  return rows
    .filter(({ remotePort, state }) => remotePort === 0 && state === STATES[protocol])
    .map(({ local, localPort }) => ({ protocol, address: addressOf(local), port: localPort }));
}

/** Reads the output of macOS's `netstat -anl`, which writes `127.0.0.1.5432` and `*.5432`. */
export function parseNetstat(text: string): Listener[] {
  const row = /^(tcp|udp)(46|4|6) +\d+ +\d+ +(\S+)\.(\d+) +\*\.\* *(LISTEN)?/gm;
  return [...text.matchAll(row)]
    .filter(([, protocol, , , , listens]) => protocol === "udp" || listens)
    .map(([, protocol, family, address = "", port]) => ({
      protocol: protocol === "tcp" ? "tcp" : "udp",
      address: address === "*" ? (family === "4" ? "0.0.0.0" : "::") : address,
      port: Number(port),
    }));
}

/** The ports among these listeners that lead to some run's copy. */
export function portsOfRuns(listeners: Listener[]): Set<number> {
  return new Set(listeners.filter(({ address }) => address === MARK).map(({ port }) => port));
}

export function isLoopback(address: string): boolean {
  return address === "::1" || address.startsWith("127.");
}
