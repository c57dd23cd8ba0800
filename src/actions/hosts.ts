import { lookup } from "node:dns/promises";
import { BlockList, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import type { RunContext } from "../context.js";
import type { Target } from "../manifest/target.js";
import { copyRoutes, type Forward } from "../platforms/routes.js";
import type { Layout } from "../providers/layout.js";

export function isLocalhost(hostname: string): boolean {
  return /(^|\.)localhost\.?$/.test(hostname);
}

export function urlOf(target: Exclude<Target, { kind: "named" }>): URL {
  return new URL(target.kind === "url" ? target.url : `http://localhost:${target.port}${target.path}`);
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

/** The port of the test stack that a URL means, and the host on which it really is. */
export function ownPort(layout: Layout | undefined, url: URL): { service: string; host: string } | undefined {
  if (layout === undefined) return undefined;
  const local = isLocalhost(url.hostname) || url.hostname === "127.0.0.1";
  const wanted = portOf(url);
  for (const [service, { ports }] of Object.entries(layout.services)) {
    for (const { port, protocol, host } of ports) {
      if (port === wanted && protocol === "tcp" && (local || bare(url.hostname) === host)) return { service, host };
    }
  }
  return undefined;
}

/** Where the copy has what the compose files publish on this URL's port of this machine, whoever holds that port. */
export async function forwardOf(context: RunContext, url: URL): Promise<Forward | undefined> {
  const wanted = portOf(url);
  const forward = copyRoutes(context).forwards.find(({ port, protocol }) => port === wanted && protocol === "tcp");
  return forward && (await isThisHost(context, url.hostname)) ? forward : undefined;
}

/** Whether a name or address, however it is spelt, is this machine or the one on which the engine publishes ports. */
export async function isThisHost(context: RunContext, hostname: string): Promise<boolean> {
  if (isLocalhost(hostname) || hostname === "127.0.0.1") return true;
  const here = new BlockList();
  here.addSubnet("127.0.0.0", 8);
  const interfaces = Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? []);
  for (const address of ["0.0.0.0", "::", "::1", ...interfaces]) here.addAddress(address, familyOf(address));
  const addresses = await addressesOf(hostname);
  if (addresses.some((address) => here.check(address, familyOf(address)))) return true;
  const { host } = await context.findLive().catch(() => ({ host: undefined }));
  const publishing = host === undefined ? [] : await addressesOf(host);
  return addresses.some((address) => publishing.includes(address));
}

async function addressesOf(hostname: string): Promise<string[]> {
  // A name that does not resolve reaches nothing, and the request itself will say so.
  return (await lookup(bare(hostname), { all: true }).catch(() => [])).map(({ address }) => address);
}

/** An address as it stands in a URL. */
export function bracketed(host: string): string {
  return host.includes(":") ? `[${host}]` : host;
}

function bare(hostname: string): string {
  return hostname.replace(/^\[|\]$/g, "");
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}
