import { execFile } from "node:child_process";
import { getServers } from "node:dns";
import { isIP, isIPv6 } from "node:net";
import { promisify } from "node:util";
import { CATCH_PORT, DIALLED_TABLE, SERVICE_NETWORK } from "./protocol.js";

/** Absolute paths. `firewall` is iptables-restore or nft. */
export type Tools = Record<"unshare" | "ip" | "firewall", string>;

interface Link {
  ifname: string;
  addr_info: { local?: string; prefixlen: number; scope: string }[];
}

/**
 * From Linux 6.1, a namespace that is made inside another can have a small socket table of its own. The relay then
 * reads it in microseconds, where the machine's takes milliseconds.
 */
const OUTER = `{ echo 4096 >/proc/sys/net/ipv4/tcp_child_ehash_entries; } 2>/dev/null; exec "$@"`;

const inner = (load: Record<4 | 6, string>): string => `set -e
printf %s "$1" | ip -batch -
printf %s "$2" | ${load[4]}
[ -z "$3" ] || printf %s "$3" | ${load[6]} || true
printf %s "$4" | iptables-restore --noflush 2>/dev/null || true
printf %s "$5" | ip6tables-restore --noflush 2>/dev/null || true
echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
mount -n --bind "$6" /etc/hosts || true
shift 6
while [ "$1" != -- ]; do [ ! -d "$1" ] || mount -n -t tmpfs testenv "$1"; shift; done
shift; exec "$@"`;

/**
 * The arguments of `unshare` that make the private network and then run the program that follows them.
 * The network has the host's addresses, and no way out: what is sent elsewhere comes to the catch port.
 * Each of the `hidden` folders is an empty one there.
 */
export async function setupArguments(tools: Tools, hostsFile: string, hidden: string[] = []): Promise<string[]> {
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
  const { write, load } = tools.firewall.endsWith("/nft")
    ? { write: forNft, load: { 4: "nft -f -", 6: "nft -f -" } }
    : { write: forIptables, load: { 4: "iptables-restore", 6: "ip6tables-restore" } };
  const rules = [write(rulesFor(4, own), 4), routed.size > 0 ? write(rulesFor(6, own), 6) : ""];
  const listing = [listDialled(4, own), listDialled(6, own)];
  const within = ["--net", "--mount", "--propagation", "slave", "/bin/sh", "-c", inner(load), "sh"];
  return [
    "--net",
    "/bin/sh",
    "-c",
    OUTER,
    "sh",
    tools.unshare,
    ...within,
    lines(commands),
    ...rules,
    ...listing,
    hostsFile,
    ...hidden,
    "--",
  ];
}

interface Rule {
  from?: string;
  to?: string;
  protocol?: "tcp" | "udp";
  port?: number;
  /** Without one, the packet stays as it is. */
  target?: string;
}

function rulesFor(family: 4 | 6, own: string[]): Rule[] {
  const ofFamily = (addresses: string[]): string[] => addresses.filter((address) => isIP(address) === family);
  const [loopback, catcher] = family === 4 ? ["127.0.0.0/8", "127.0.0.1"] : ["::1", "[::1]"];
  return [
    { from: loopback },
    ...[loopback, ...ofFamily(own)].map((to) => ({ to })),
    ...ofFamily(nameServers()).map((to): Rule => ({ to, protocol: "udp", port: 53 })),
    ...(family === 4 ? [{ to: `${SERVICE_NETWORK}.0.0/16`, protocol: "udp" } as const] : []),
    { protocol: "tcp", target: `:${CATCH_PORT}` },
    { protocol: "udp", target: `${catcher}:${CATCH_PORT}` },
  ];
}

/** A rate limit that limits nothing: its table in /proc tells of a connection to a port on which nothing listens. */
function listDialled(family: 4 | 6, own: string[]): string {
  const addresses = [family === 4 ? "127.0.0.0/8" : "::1", ...own.filter((address) => isIP(address) === family)];
  // A full table drops packets, so it has room for every port.
  const settings = { upto: "1/s", mode: "dstport", name: DIALLED_TABLE, "htable-max": 65_536, "htable-expire": 3_000 };
  const options = Object.entries(settings).map(([name, value]) => `--hashlimit-${name} ${value}`);
  // The IPv6 table is filled only while connections are tracked.
  const match = `-p tcp -m conntrack --ctstate NEW -m hashlimit ${options.join(" ")}`;
  return lines(["*nat", ...addresses.map((address) => `-I OUTPUT -d ${address} ${match}`), "COMMIT"]);
}

function forIptables(rules: Rule[]): string {
  const written = rules.map(({ from, to, protocol, port, target }) => {
    const match = words({ "-s": from, "-d": to, "-p": protocol, "--dport": port });
    return `-A OUTPUT ${match} -j ${target ? `DNAT --to-destination ${target}` : "RETURN"}`;
  });
  return lines(["*nat", ...written, "COMMIT"]);
}

function forNft(rules: Rule[], family: 4 | 6): string {
  const ip = family === 4 ? "ip" : "ip6";
  const written = rules.map(({ from, to, protocol, port, target }) => {
    const match = words({ [`${ip} saddr`]: from, [`${ip} daddr`]: to, "meta l4proto": protocol, "udp dport": port });
    return `${match} ${target ? `dnat to ${target}` : "return"}`;
  });
  return lines([`table ${ip} testenv {`, "chain output {", "type nat hook output priority -100", ...written, "}", "}"]);
}

function words(options: Record<string, string | number | undefined>): string {
  return Object.entries(options)
    .flatMap(([name, value]) => (value === undefined ? [] : [name, value]))
    .join(" ");
}

/** Those of resolv.conf. They get listeners of their own, since not every resolver connects its socket. */
export function nameServers(): string[] {
  return getServers().filter((address) => isIP(address) && !address.includes("%"));
}

function lines(texts: string[]): string {
  return `${texts.join("\n")}\n`;
}
