import { type ComposePool, type ComposeService, hooksOf } from "../model.js";
import type { Draft, Facts } from "../rule.js";
import { formatAddress, formatSubnet, freeSubnet, holds, movedTo, parseSubnet, type Subnet } from "../subnet.js";

interface Move {
  from: Subnet;
  to: Subnet;
}

const IPV4 = /(?<![\d.])\d{1,3}(\.\d{1,3}){3}(\/\d{1,2}\b)?(?!\.?\d)/g;
const IPV6 = /(?<![\w:])[\da-f]{1,4}(:[\da-f]{0,4}){2,7}(\/\d{1,3}\b)?(?![\w:])/gi;

/** A fixed subnet moves even when it is free now: the live stack may be down, and want it back. */
export function subnets(draft: Draft, facts: Facts): void {
  const networks = Object.entries(draft.model.networks ?? {});
  const own = networks.flatMap(([, { ipam }]) => (ipam?.config ?? []).map(({ subnet }) => subnet ?? ""));
  const used = [...own, ...facts.routes, ...facts.others.networks.flatMap((network) => network.subnets)];
  const taken = used.flatMap((text) => parseSubnet(text) ?? []);
  const moves: Move[] = [];
  for (const [key, { ipam, name = "" }] of networks) {
    const chosen = (facts.chosenSubnets?.get(name) ?? []).flatMap((text) => parseSubnet(text) ?? []);
    for (const pool of ipam?.config ?? []) {
      const from = parseSubnet(pool.subnet ?? "");
      if (from === undefined) continue;
      const kept = chosen.find(
        (it) => it.version === from.version && it.hostBits === from.hostBits && !taken.includes(it),
      );
      const to = kept ?? freeSubnet(from, taken, facts.random);
      if (to === undefined) {
        const message = `no private subnet is free for network ${key}`;
        draft.refusals.push({ rule: "subnet", message, help: "remove unused networks, or drop the fixed subnet" });
        continue;
      }
      taken.push(to);
      moves.push({ from, to });
      const note = "static addresses and settings move with it, but not an address inside a file or an image";
      draft.warn("subnet", undefined, `network ${key} moves from ${pool.subnet} to ${formatSubnet(to)}; ${note}`);
      movePool(pool, (text) => follow(text, [{ from, to }]));
    }
  }
  for (const config of Object.values(draft.model.configs ?? {})) config.content &&= follow(config.content, moves);
  for (const [name, service] of draft.services) {
    if (moves.length > 0) moveSettings(service, (text) => follow(text, moves));
    for (const [key, attachment] of Object.entries(service.networks ?? {})) {
      for (const attribute of ["ipv4_address", "ipv6_address"] as const) {
        const address = attachment?.[attribute];
        if (!attachment || address === undefined) continue;
        attachment[attribute] = follow(address, moves);
        if (attachment[attribute] !== address) continue;
        draft.warn("subnet", name, `gives up the address ${address}: network ${key} declares no subnet for it`);
        delete attachment[attribute];
      }
    }
  }
}

function movePool(pool: ComposePool, move: (text: string) => string): void {
  for (const attribute of ["subnet", "gateway", "ip_range"] as const) pool[attribute] &&= move(pool[attribute]);
  for (const [host, address] of Object.entries(pool.aux_addresses ?? {})) {
    pool.aux_addresses = { ...pool.aux_addresses, [host]: move(address) };
  }
}

function moveSettings(service: ComposeService, move: (text: string) => string): void {
  for (const list of ["command", "entrypoint", "extra_hosts", "dns"] as const)
    service[list] &&= service[list].map(move);
  if (service.healthcheck?.test) service.healthcheck.test = service.healthcheck.test.map(move);
  for (const hook of hooksOf(service)) hook.command &&= hook.command.map(move);
  for (const settings of [service.build?.args, ...[service, ...hooksOf(service)].map((it) => it.environment)]) {
    if (settings) for (const [name, value] of Object.entries(settings)) settings[name] = value && move(value);
  }
}

/** Moves each address and range in the text that lies in a moved subnet. */
function follow(text: string, moves: Move[]): string {
  const replace = (written: string): string => {
    const part = parseSubnet(written);
    const move = part && moves.find(({ from }) => holds(from, part));
    if (!part || !move) return written;
    return (written.includes("/") ? formatSubnet : formatAddress)(movedTo(move.to, part));
  };
  return text.replace(IPV4, replace).replace(IPV6, replace);
}
