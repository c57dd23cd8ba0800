import type { ManifestPath } from "../errors.js";
import { suggest } from "../manifest/nearest.js";
import { portKey } from "../manifest/placeholder.js";
import { type ComposeModel, type ComposeService, replicasOf } from "./model.js";
import type { Refusal } from "./outcome.js";

/** Past this many, as with a media server's range, a service's ports are published only when addressed. */
export const MOST_PORTS = 256;

/** One container port that the run publishes. */
export interface Publication {
  service: string;
  /** The service whose network namespace holds the port: another one under `network_mode: service:`. */
  holder: string;
  target: number;
  protocol: "tcp" | "udp";
  /** The manifest's names for it, such as `db` and `db_5432`. */
  keys: string[];
  /** The host ports that the compose files gave it. */
  was: string[];
}

export interface LeasedPublication extends Publication {
  port: number;
  /** One port for each replica, `port` among them. */
  range: [first: number, last: number];
}

export interface Publications {
  /** Each service's default port comes before its others. */
  list: Publication[];
  /** Addressed services whose port only their image can tell. */
  askImage: string[];
  refusals: Refusal[];
}

/** `keys` are the ports that the manifest addresses; `exposed` is what each service's image exposes, where known. */
export function publicationsOf(
  model: ComposeModel,
  keys: string[],
  exposed: ReadonlyMap<string, string[]> = new Map(),
  places: ReadonlyMap<string, ManifestPath> = new Map(),
): Publications {
  const found: Publications = { list: [], askImage: [], refusals: [] };
  const add = (service: string, target: number, protocol: string | undefined): Publication => {
    const wanted = { service, target, protocol: protocol === "udp" ? "udp" : "tcp" } as const;
    const known = found.list.find(
      (it) => it.service === service && it.target === target && it.protocol === wanted.protocol,
    );
    if (known) return known;
    const made = { ...wanted, holder: holderOf(model, service), keys: [], was: [] };
    found.list.push(made);
    return made;
  };
  const running = Object.entries(model.services).filter(([, service]) => replicasOf(service) > 0);
  for (const [name, service] of running) {
    for (const { target, protocol, published } of (service.ports ?? []).slice(0, MOST_PORTS)) {
      if (protocol !== "sctp") add(name, target, protocol).was.push(...(published ? [published] : []));
    }
  }
  const names = running.map(([name]) => name);
  // Defaults first, so that naming a second port does not make it the service's first.
  const addresses = keys.map((key) => ({ key, ...addressed(key, names) }));
  for (const { key, name, target } of addresses.sort((a, b) => (a.target ?? 0) - (b.target ?? 0))) {
    const service = model.services[name ?? ""];
    if (name === undefined || service === undefined) {
      found.refusals.push({ ...unknown(key, names), at: places.get(key) });
      continue;
    }
    const holder = model.services[holderOf(model, name)] ?? service;
    const offered = [...declared(service), ...(exposed.get(name) ?? [])];
    if (target === undefined && offered.length === 0 && !exposed.has(name)) {
      found.askImage.push(name);
      continue;
    }
    const ports = [...offered, ...declared(holder)].map(parsePort);
    const matching = target === undefined ? ports : ports.filter((port) => port.target === target);
    const published = matching.filter((port) => service.ports?.some((it) => it.target === port.target));
    const choice = published.length > 0 ? published : matching;
    const port = choice.find(({ protocol }) => protocol === "tcp") ?? choice[0];
    const number = port?.target ?? target;
    if (number === undefined) found.refusals.push({ ...portless(name), at: places.get(key) });
    else add(name, number, port?.protocol).keys.push(key);
  }
  const isDefault = (it: Publication): number => Number(it.keys.includes(portKey(it.service)));
  found.list.sort((a, b) => isDefault(b) - isDefault(a));
  return found;
}

/** A range stands for the ports from which the engine would have taken one for each replica. */
export function formerPorts({ was }: Pick<Publication, "was">): number[] {
  return was.flatMap((written) => {
    const [first = 0, last = first] = written.split("-").map(Number);
    const length = first === 0 ? 0 : Math.min(last - first + 1, MOST_PORTS);
    return Array.from({ length }, (_, index) => first + index);
  });
}

function addressed(key: string, names: string[]): { name?: string; target?: number } {
  const whole = names.find((name) => portKey(name) === key);
  if (whole !== undefined) return { name: whole };
  const [, start, digits] = /^(.+)_(\d+)$/.exec(key) ?? [];
  const target = Number(digits);
  return target > 0 && target < 65_536 ? { name: names.find((name) => portKey(name) === start), target } : {};
}

function declared({ ports = [], expose = [] }: ComposeService): string[] {
  return [...ports.map(({ target, protocol = "tcp" }) => `${target}/${protocol}`), ...expose];
}

function parsePort(written: string): { target: number; protocol: string } {
  return { target: Number.parseInt(written, 10), protocol: written.split("/")[1] ?? "tcp" };
}

function holderOf(model: ComposeModel, name: string, seen: string[] = []): string {
  const joined = /^service:(.+)/.exec(model.services[name]?.network_mode ?? "")?.[1];
  return joined === undefined || seen.includes(joined) ? name : holderOf(model, joined, [...seen, name]);
}

function unknown(key: string, names: string[]): Refusal {
  return {
    rule: "ports",
    message: `the manifest addresses "${key}", which is no service of the stack${suggest(key.replace(/_\d+$/, ""), names)}`,
    help: "name a service that starts, turn on its profile under launch.compose.profiles, or add an entry to targets",
  };
}

function portless(service: string): Refusal {
  return {
    rule: "ports",
    service,
    message: `the manifest addresses service "${service}", which publishes and exposes no port`,
    help: `name the port that it listens on, as in ${service}:8080/path or {${portKey(service, 8080)}_port}`,
  };
}
