import type { RunInfo } from "../context.js";
import { type ComposeModel, type ComposeService, networkName, replicasOf } from "../isolation/model.js";
import { renderText } from "../manifest/template.js";
import { namesOf, networksOf } from "./enclose.js";
import type { Relay, SidecarService } from "./sidecar/protocol.js";
import { matches, parseAuthority, parseRules } from "./sidecar/rules.js";
import { LOOPBACK, within } from "./sidecar/subnets.js";

const FIRST_PROXY_PORT = 3128;
const FIRST_RELAY_PORT = 10_000;
/** SSH, mail, databases, brokers, and HTTP's second ports. */
const USUAL_PORTS = [22, 25, 465, 587, 993, 1433, 3306, 5432, 5671, 5672, 6379, 8080, 8443, 9092, 9200, 27017];

export interface PublishedRelay extends Relay {
  hostIp: string;
  hostPort: number;
}

export function allowList({ loaded, scope }: RunInfo): string[] {
  return (loaded.manifest.phases.launch?.egress?.allow ?? []).map((entry) => renderText(entry, scope));
}

export function proxyPortOf(allow: string[]): number {
  const taken = parseRules(allow).map(({ port }) => port);
  let port = FIRST_PROXY_PORT;
  while (taken.includes(port)) port++;
  return port;
}

/**
 * The ports on which the sidecar stands in for allowed hosts. It cannot listen on all, so an entry with no port gets
 * the usual ones, and those that `settings` write after a name that it admits.
 */
export function directPortsOf(allow: string[], settings: string): number[] {
  const rules = parseRules(allow);
  const open = rules.filter(({ port }) => port === undefined);
  const written = (open.length === 0 ? [] : (settings.match(/(?<![\w.-])[\w.-]+:\d{1,5}\b/g) ?? []))
    .flatMap((text) => parseAuthority(text) ?? [])
    .filter(({ host }) => open.some((rule) => matches(rule, host)));
  const ports = [...rules, ...written].flatMap(({ port }) => port ?? []);
  const all = new Set([80, 443, ...ports, ...(open.length > 0 ? USUAL_PORTS : [])]);
  return [...all].filter((port) => port !== proxyPortOf(allow));
}

export function servicesOf(model: ComposeModel): SidecarService[] {
  return Object.keys(model.services).map((name) => ({
    name,
    aliases: namesOf(model, name),
    container: `${model.name}-${name}`,
    networks: networksOf(model, name).map((key) => networkName(model, key)),
  }));
}

/** A closed network publishes nothing, so the sidecar publishes each port in the service's stead. */
export function relaysOf(model: ComposeModel): PublishedRelay[] {
  const relays = Object.entries(model.services).flatMap(([name, service]) => {
    const network = networkName(model, networksOf(model, name)[0] ?? "");
    return (service.ports ?? []).flatMap(({ target, published = "", protocol, host_ip = "" }) =>
      // Replicas share a range, a port each.
      Array.from({ length: replicasOf(service) }, (_, replica) => ({
        protocol: protocol === "udp" ? ("udp" as const) : ("tcp" as const),
        host: `${replicasOf(service) > 1 ? `${model.name}-${name}-${replica + 1}` : name}.${network}`,
        port: target,
        hostIp: host_ip,
        hostPort: Number.parseInt(published, 10) + replica,
      })),
    );
  });
  return relays.map((relay, index) => ({ ...relay, listen: FIRST_RELAY_PORT + index }));
}

export interface Pin {
  name: string;
  address: string;
}

export function pinsOf({ extra_hosts = [] }: ComposeService): Pin[] {
  return extra_hosts.map((entry) => {
    const [, name = "", address = ""] = /^([^=:]*)[=:]\[?(.*?)\]?$/.exec(entry) ?? [];
    return { name: name.toLowerCase(), address };
  });
}

/** Whether an `extra_hosts` entry leads out of the stack. The sidecar takes those over, so that the name leads to it. */
export function leadsOut(model: ComposeModel): (pin: Pin) => boolean {
  const pools = Object.values(model.networks ?? {}).flatMap(({ ipam }) => ipam?.config ?? []);
  const inside = within([...LOOPBACK, ...pools.flatMap(({ subnet }) => subnet ?? [])]);
  return ({ address }) => !inside(address);
}
