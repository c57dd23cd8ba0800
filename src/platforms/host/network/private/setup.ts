import { execFile } from "node:child_process";
import { getServers } from "node:dns";
import { isIP, isIPv6 } from "node:net";
import { promisify } from "node:util";
import { CATCH_PORT, SERVICE_NETWORK } from "./protocol.js";

/** Absolute paths. */
export type Tools = Record<"unshare" | "ip" | "iptables-restore", string>;

interface Link {
  ifname: string;
  addr_info: { local?: string; prefixlen: number; scope: string }[];
}

/**
 * From Linux 6.1, a namespace that is made inside another can have a small socket table of its own. The relay then
 * reads it in microseconds, where the machine's takes milliseconds.
 */
const OUTER = `{ echo 4096 >/proc/sys/net/ipv4/tcp_child_ehash_entries; } 2>/dev/null; exec "$@"`;

const INNER = `set -e
printf %s "$1" | ip -batch -
printf %s "$2" | iptables-restore
[ -z "$3" ] || printf %s "$3" | ip6tables-restore || true
echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
mount -n --bind "$4" /etc/hosts || true
shift 4; exec "$@"`;

/**
 * The arguments of `unshare` that make the private network and then run the program that follows them.
 * The network has the host's addresses, and no way out: what is sent elsewhere comes to the catch port.
 */
export async function setupArguments(tools: Tools, hostsFile: string): Promise<string[]> {
  const ip = async <T>(...args: string[]): Promise<T[]> =>
    JSON.parse((await promisify(execFile)(tools.ip, ["-json", ...args], { maxBuffer: 2 ** 28 })).stdout || "[]");
  // Compose's bridges come and go, so they are reached through the catch port.
  const links = (await ip<Link>("address"))
    .map(({ ifname, addr_info }) => ({
      ifname,
      addresses: addr_info.filter((it) => it.local && it.scope === "global"),
    }))
    .filter(({ ifname, addresses }) => addresses.length > 0 && !ifname.startsWith("br-") && ifname !== "lo");
  const own = links.flatMap(({ addresses }) => addresses.map(({ local = "" }) => local));
  const source = own.find((address) => !isIPv6(address));
  // A connection is accepted before it is known to work, so IPv6 must be unreachable where it is from the host.
  const prefixes = own.some(isIPv6) ? await ip<{ dst: string; type?: string }>("-6", "route") : [];
  const routed = new Set(
    prefixes.filter(({ dst, type }) => !type && !/^(fe80|ff|::1$)/.test(dst)).map(({ dst }) => dst),
  );

  const commands = [
    "link set lo up",
    // Programs look for an interface that is up, to tell whether they are online and at which address.
    ...links.flatMap(({ ifname, addresses }, index) => [
      `link add name ${ifname} up type veth peer name testenv${index}`,
      `link set testenv${index} up`,
      ...addresses.map(
        ({ local = "", prefixlen }) =>
          `address add ${local}/${prefixlen} dev ${ifname} noprefixroute${isIPv6(local) ? " nodad" : ""}`,
      ),
    ]),
    `route add local 0.0.0.0/0 dev lo${source ? ` src ${source}` : ""}`,
    ...[...routed].map((prefix) => `route add local ${prefix === "default" ? "::/0" : prefix} dev lo`),
  ];
  const rules = [firewall(4, own), routed.size > 0 ? firewall(6, own) : ""];
  const inner = ["--net", "--mount", "--propagation", "slave", "/bin/sh", "-c", INNER, "sh"];
  return ["--net", "/bin/sh", "-c", OUTER, "sh", tools.unshare, ...inner, lines(commands), ...rules, hostsFile];
}

function firewall(family: 4 | 6, own: string[]): string {
  const ofFamily = (addresses: string[]): string[] => addresses.filter((address) => isIP(address) === family);
  const [loopback, catcher] = family === 4 ? ["127.0.0.0/8", "127.0.0.1"] : ["::1", "[::1]"];
  const direct = [
    `-s ${loopback}`,
    ...[loopback, ...ofFamily(own)].map((address) => `-d ${address}`),
    ...ofFamily(nameServers()).flatMap((address) => [`-d ${address} -p udp --dport 53`]),
    ...(family === 4 ? [`-d ${SERVICE_NETWORK}.0.0/16 -p udp`] : []),
  ];
  return lines([
    "*nat",
    ...direct.map((match) => `-A OUTPUT ${match} -j RETURN`),
    `-A OUTPUT -p tcp -j DNAT --to-destination :${CATCH_PORT}`,
    `-A OUTPUT -p udp -j DNAT --to-destination ${catcher}:${CATCH_PORT}`,
    "COMMIT",
  ]);
}

/** Those of resolv.conf. They get listeners of their own, since not every resolver connects its socket. */
export function nameServers(): string[] {
  return getServers().filter((address) => isIP(address) && !address.includes("%"));
}

function lines(texts: string[]): string {
  return `${texts.join("\n")}\n`;
}
