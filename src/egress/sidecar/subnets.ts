import { BlockList, isIP } from "node:net";

/** A test for membership of any of these subnets or single addresses. */
export function within(places: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const place of places) {
    const [address = "", prefix] = place.split("/");
    if (prefix === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(prefix), familyOf(address));
  }
  return (address) => isIP(address) !== 0 && list.check(address, familyOf(address));
}

export const LOOPBACK = ["0.0.0.0/8", "127.0.0.0/8", "::", "::1"];

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
