import type { ComposeModel, ComposeNetwork, ComposeService } from "../isolation/model.js";
import { capabilityName, NO_HOST_ADDRESS } from "../isolation/model.js";
import type { Draft } from "../isolation/rule.js";

/** The sidecar's name on every network of the stack. */
export const SIDECAR_HOST = "testenv-gate";

const PROXY_VARIABLES = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
const AT = ["phases", "launch", "egress"];

/** Leaves the services no route but to each other and to the sidecar. */
export function enclose(draft: Draft, proxyPort: number): void {
  for (const network of Object.values(draft.model.networks ?? {})) close(network);
  const inside = [
    "localhost",
    "127.0.0.1",
    "::1",
    ...draft.services.flatMap((entry) => namesOf(draft.model, entry[0])),
  ];
  for (const [name, service] of draft.services) {
    const hole = holeIn(service, draft.model);
    if (hole) {
      const message = `service "${name}" ${hole}, so the egress proxy cannot hold it in`;
      const help = "remove that with launch.compose.override, or leave the service out with launch.compose.services";
      draft.refusals.push({ rule: "egress", service: name, message, help, at: AT });
    }
    if (service.privileged || service.use_api_socket || service.cap_add?.map(capabilityName).includes("NET_ADMIN")) {
      draft.warn("egress", name, "may change its own routes, and so could get around the egress proxy on purpose");
    }
    if (networksOf(draft.model, name).length === 0) continue;
    dropIpv6(service);
    useProxy(service, `http://${SIDECAR_HOST}:${proxyPort}`, inside);
  }
}

/** The keys of the networks that a service is on, its own or through `network_mode: service:`. */
export function networksOf(model: ComposeModel, name: string): string[] {
  const { network_mode: mode, networks = {} } = model.services[name] ?? {};
  if (mode === undefined) return Object.keys(networks);
  return mode.startsWith("service:") ? networksOf(model, mode.slice("service:".length)) : [];
}

/** Every name by which other services know this one. */
export function namesOf(model: ComposeModel, name: string): string[] {
  const { hostname, networks = {} } = model.services[name] ?? {};
  const aliases = Object.values(networks).flatMap((attachment) => attachment?.aliases ?? []);
  const links = Object.values(model.services).flatMap((service) => service.links ?? []);
  const linked = links.flatMap((link) => (link.startsWith(`${name}:`) ? [link.slice(name.length + 1)] : []));
  return [...new Set([name, ...aliases, ...linked, ...(hostname ? [hostname] : [])])];
}

function close(network: ComposeNetwork): void {
  network.internal = true;
  // An internal network still gives the host an address on it, through which all the host's ports can be reached.
  network.driver_opts = { ...network.driver_opts, [NO_HOST_ADDRESS]: "true" };
  network.enable_ipv6 = false;
  delete network.driver_opts["com.docker.network.enable_ipv6"];
  if (network.ipam?.config) network.ipam.config = network.ipam.config.filter(({ subnet }) => !subnet?.includes(":"));
}

function holeIn({ network_mode: mode, networks = {}, provider }: ComposeService, model: ComposeModel): string | false {
  if (provider) return `is made by the ${provider.type} plugin`;
  if (mode !== undefined) return mode !== "none" && !mode.startsWith("service:") && `has network_mode ${mode}`;
  const open = Object.keys(networks).find((key) => model.networks?.[key]?.external);
  return open !== undefined && `is on the external network ${open}`;
}

/** The host answers on its link-local address on every bridge. */
function dropIpv6({ networks = {}, sysctls = {} }: ComposeService): void {
  for (const attachment of Object.values(networks)) delete attachment?.ipv6_address;
  for (const key of Object.keys(sysctls)) if (/^net\.ipv6\..*disable_ipv6$/.test(key)) delete sysctls[key];
}

function useProxy(service: ComposeService, url: string, inside: string[]): void {
  const { environment = {}, healthcheck } = service;
  const direct = [...new Set(inside)].join(",");
  service.environment = {
    ...environment,
    ...Object.fromEntries(PROXY_VARIABLES.map((variable) => [variable, url])),
    no_proxy: direct,
    NO_PROXY: direct,
  };
  // BusyBox's wget ignores no_proxy, and the sidecar cannot reach a port that listens on the container's loopback only.
  if (healthcheck?.test?.[0] === "CMD-SHELL") {
    healthcheck.test = ["CMD-SHELL", `unset http_proxy; ${healthcheck.test.slice(1).join(" ")}`];
  }
}
