import { existsSync, readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";

/** The subnets that this host reaches directly or through a VPN: a bridge on one would cut it off. */
export function hostRoutes(): string[] {
  const direct = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const table = existsSync("/proc/net/route")
    ? readFileSync("/proc/net/route", "utf8").trim().split("\n").slice(1)
    : [];
  const routed = table.flatMap((line) => {
    const [, destination = "", , , , , , mask = ""] = line.split("\t");
    const prefix = Number.parseInt(mask, 16).toString(2).replaceAll("0", "").length;
    // Anything wider is a default route, or half of one.
    return prefix >= 8 ? [`${Buffer.from(destination, "hex").reverse().join(".")}/${prefix}`] : [];
  });
  return [...direct.flatMap(({ cidr }) => cidr ?? []), ...routed];
}
