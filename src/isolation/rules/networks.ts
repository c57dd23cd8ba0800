import type { ComposeNetwork } from "../model.js";
import type { Draft, Facts } from "../rule.js";

/** The options that say how a bridge behaves, and not which interface or host address it is. */
const HARMLESS_OPTIONS =
  /^com\.docker\.network\.(driver\.mtu|bridge\.enable_(icc|ip_masquerade)|enable_ipv6|container_iface_prefix)$/;

/** The engine's default bridge is everyone's. */
export function defaultBridge(draft: Draft): void {
  for (const [name, service] of draft.services) {
    if (service.network_mode !== "bridge" && service.network_mode !== "default") continue;
    draft.change("network", name, "joins the run's default network in place of the engine's shared bridge");
    delete service.network_mode;
    service.networks = { default: null };
    draft.model.networks = { default: { name: `${draft.model.name}_default` }, ...draft.model.networks };
  }
}

export function networks(draft: Draft, { others }: Facts): void {
  const all = draft.model.networks ?? {};
  const keys = new Map<string, string>();
  for (const [key, network] of Object.entries(all)) {
    const name = `${draft.model.name}_${key}`;
    const was = network.name ?? name;
    // Refused, or shared on purpose.
    if (was === "host" || was === "none") continue;
    const twin = keys.get(was);
    if (twin !== undefined) {
      merge(draft, key, twin);
      continue;
    }
    keys.set(was, key);
    const foreign = network.driver !== undefined && network.driver !== "bridge";
    const options = Object.entries(network.driver_opts ?? {});
    const kept = options.filter(([option]) => HARMLESS_OPTIONS.test(option));
    if (was !== name || network.external || foreign || kept.length < options.length) {
      const kind = network.external ? "external " : foreign ? `${network.driver} ` : "";
      draft.change("network", undefined, `${kind}network ${was} becomes the private bridge ${name}`);
    }
    const subnets = others.networks.find((other) => other.name === was)?.subnets ?? [];
    const pools = network.external && hasStaticAddress(draft, key) ? subnets.map((subnet) => ({ subnet })) : undefined;
    const { external, driver, driver_opts, ipam, ...rest } = network;
    const isolated: ComposeNetwork = { ...rest, name, ipam: { config: pools ?? ipam?.config } };
    if (kept.length > 0) isolated.driver_opts = Object.fromEntries(kept);
    if (pools?.some(({ subnet }) => subnet.includes(":"))) isolated.enable_ipv6 = true;
    all[key] = isolated;
  }
}

function hasStaticAddress(draft: Draft, key: string): boolean {
  return draft.services.some(([, { networks }]) => networks?.[key]?.ipv4_address || networks?.[key]?.ipv6_address);
}

/** Two keys with one name are one network, and stay one. */
function merge(draft: Draft, key: string, twin: string): void {
  delete draft.model.networks?.[key];
  for (const [, { networks = {} }] of draft.services) {
    if (!Object.hasOwn(networks, key)) continue;
    networks[twin] = { ...networks[key], ...networks[twin] };
    delete networks[key];
  }
}
