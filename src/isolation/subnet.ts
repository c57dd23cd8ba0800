import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/** An address is a subnet with no host bits. */
export interface Subnet {
  version: 4 | 6;
  first: bigint;
  hostBits: number;
}

const WIDTH = { 4: 32, 6: 128 };

export function parseSubnet(text: string): Subnet | undefined {
  const [address = "", prefix] = text.split("/");
  const version = isIP(address);
  if ((version !== 4 && version !== 6) || address.includes("%")) return undefined;
  const hostBits = prefix === undefined ? 0 : WIDTH[version] - Number(prefix);
  if (!Number.isInteger(hostBits) || hostBits < 0) return undefined;
  const value = BigInt(`0x${Buffer.from(ipaddr.parse(address).toByteArray()).toString("hex")}`);
  return { version, first: (value >> BigInt(hostBits)) << BigInt(hostBits), hostBits };
}

export function formatAddress({ version, first }: Subnet): string {
  const bytes = Buffer.from(first.toString(16).padStart(WIDTH[version] / 4, "0"), "hex");
  return ipaddr.fromByteArray([...bytes]).toString();
}

export function formatSubnet(subnet: Subnet): string {
  return `${formatAddress(subnet)}/${WIDTH[subnet.version] - subnet.hostBits}`;
}

export function holds(outer: Subnet, inner: Subnet): boolean {
  const shift = BigInt(outer.hostBits);
  return (
    outer.version === inner.version && outer.hostBits >= inner.hostBits && outer.first >> shift === inner.first >> shift
  );
}

/**
 * A private subnet for `wanted` that meets none of `taken`. It is drawn at random, outside the engine's default
 * pools, so that two runs rarely want the same one.
 */
export function freeSubnet(wanted: Subnet, taken: Subnet[], random: () => number): Subnet | undefined {
  const hostBits = Math.min(wanted.hostBits, wanted.version === 4 ? 16 : 80);
  const pools =
    wanted.version === 4 ? ["10.128.0.0/9", "10.64.0.0/10", "100.64.0.0/10", "198.18.0.0/15"] : ["fd00::/8"];
  for (const pool of pools.flatMap((text) => parseSubnet(text) ?? [])) {
    const choiceBits = Math.min(pool.hostBits - hostBits, 40);
    for (let tries = 0; tries < 200; tries++) {
      const index = BigInt(Math.floor(random() * 2 ** choiceBits));
      const drawn = { ...pool, first: pool.first + (index << BigInt(pool.hostBits - choiceBits)), hostBits };
      if (!taken.some((other) => holds(other, drawn) || holds(drawn, other))) return drawn;
    }
  }
  return undefined;
}

/** The part of `to` that stands where `part` stands in its own subnet. */
export function movedTo(to: Subnet, part: Subnet): Subnet {
  const offset = BigInt.asUintN(to.hostBits, part.first);
  return { ...to, first: to.first + offset, hostBits: Math.min(part.hostBits, to.hostBits) };
}
