import { SocketAddress } from "node:net";

export interface SocketRow {
  /** In the kernel's spelling, for `addressOf`. */
  local: string;
  localPort: number;
  remote: string;
  remotePort: number;
  /** Such as `01` for an established connection, or `0A` for a TCP socket that listens. */
  state: string;
  inode: string | undefined;
}

const ROW = /^ *\d+: (\w+):(\w{4}) (\w+):(\w{4}) (\w\w) (?:(?:\S+ +){5}(\d+))?/gm;

/** Reads the text of /proc/net/tcp, tcp6, udp or udp6. */
export function socketRows(text: string): SocketRow[] {
  return [...text.matchAll(ROW)].map(
    ([, local = "", localPort = "", remote = "", remotePort = "", state = "", inode]) => ({
      ...{ local, remote, state, inode },
      localPort: Number.parseInt(localPort, 16),
      remotePort: Number.parseInt(remotePort, 16),
    }),
  );
}

/** The kernel prints each 32-bit word of an address as a little-endian number. */
export function addressOf(hex: string): string {
  const bytes = Buffer.from(hex, "hex").swap32();
  if (bytes.length === 4) return bytes.join(".");
  const address = bytes.toString("hex").replace(/.{4}(?!$)/g, "$&:");
  return new SocketAddress({ address, family: "ipv6" }).address.replace(/^::ffff:(?=\d+\.)/, "");
}
