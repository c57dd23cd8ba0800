import { readFile } from "node:fs/promises";
import type { RunContext } from "../context.js";
import { Failure, messageOf } from "../errors.js";
import type { ComposeModel, ComposeService } from "../isolation/model.js";
import { networkName } from "../isolation/model.js";
import { formerPorts, type LeasedPublication } from "../isolation/publications.js";
import { renderText } from "../manifest/template.js";
import { engineOf } from "../platforms/docker/connection.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { createSidecar, sidecarName } from "./container.js";
import { SIDECAR_HOST } from "./enclose.js";
import { HOST_NAME, viewHost } from "./machine.js";
import { usedNetworks } from "./networks.js";
import { credentialsOf } from "./placeholders.js";
import type { SidecarConfig, SidecarNetwork } from "./sidecar/protocol.js";
import { SidecarWatch } from "./watch.js";
import { allowList, directPortsOf, leadsOut, pinsOf, proxyPortOf, relaysOf, servicesOf } from "./wiring.js";

/** Starts the sidecar, and resolves once it listens, with the model that puts the services behind it. */
export async function startSidecar(
  context: RunContext,
  model: ComposeModel,
  published: LeasedPublication[],
): Promise<{ watch: SidecarWatch; model: ComposeModel }> {
  const engine = await engineOf(context);
  const relays = relaysOf(model);
  const pins = Object.values(model.services).flatMap(pinsOf).filter(leadsOut(model));
  const id = await createSidecar(context, model, { relays, pins });
  const watch = await SidecarWatch.open(context, id);
  try {
    const { NODE_EXTRA_CA_CERTS: certificates } = context.environment();
    const [host, authorities] = await Promise.all([
      viewHost(engine, context),
      // Node itself only warns about a file that it cannot read.
      certificates ? readFile(certificates, "utf8").catch(() => undefined) : undefined,
      engine.containers.start(id).catch(explainStart),
    ]);
    const { networks, outerAddress } = await addressesOf(engine, id, model);
    const allow = allowList(context);
    const moved = published.flatMap((it) => {
      const relay = relays.find(({ protocol, hostPort }) => protocol === "tcp" && hostPort === it.port);
      return relay ? formerPorts(it).map((port): [number, number] => [port, relay.listen]) : [];
    });
    const config: SidecarConfig = {
      proxyPort: proxyPortOf(allow),
      directPorts: directPortsOf(allow, JSON.stringify([model, context.loaded.manifest.phases])),
      allow,
      credentials: credentialsOf(context).map((credential) => ({
        ...credential,
        hosts: credential.hosts.map((entry) => renderText(entry, context.scope)),
      })),
      authorities,
      networks,
      services: servicesOf(model),
      outerAddress,
      dnsPort: 53,
      relays,
      byRoster: engine.podman !== undefined,
      machine: {
        places: [HOST_NAME, ...host.addresses, ...host.subnets],
        livePorts: [...host.livePorts.keys()],
        moved,
        pinned: [HOST_NAME, ...pins.map(({ name }) => name)],
      },
    };
    await watch.configure(config);
    return { watch: await watch.keepInformed(), model: behindSidecar(engine, model, networks) };
  } catch (error) {
    watch.close();
    throw error;
  }
}

/** Puts a later model's services behind the sidecar that is there. */
export async function behindRunningSidecar(context: RunContext, model: ComposeModel): Promise<ComposeModel> {
  const engine = await engineOf(context);
  const { networks } = await addressesOf(engine, sidecarName(model.name), model);
  const unknown = networks.find(({ address }) => address === "");
  if (unknown === undefined) return behindSidecar(engine, model, networks);
  throw new Failure(`the egress proxy is not on the network ${unknown.name}`, {
    help: "have the launch start a service on it, with launch.compose.profiles or files",
  });
}

function explainStart(error: unknown): never {
  const help = /executable file not found/.test(messageOf(error)) ? "; its image needs Node 18 or later" : "";
  throw new Error(`the egress proxy did not start${help}: ${messageOf(error)}`, { cause: error });
}

async function addressesOf(
  engine: Engine,
  id: string,
  model: ComposeModel,
): Promise<Pick<SidecarConfig, "networks" | "outerAddress">> {
  const endpoints = (await engine.containers.inspect(id)).NetworkSettings.Networks;
  const networks = usedNetworks(model).map((key) => {
    const name = networkName(model, key);
    const { IPAddress: address = "", IPPrefixLen = 32 } = endpoints[name] ?? {};
    return { name, address, subnets: [`${address}/${IPPrefixLen}`] };
  });
  return { networks, outerAddress: endpoints[sidecarName(model.name)]?.IPAddress ?? "" };
}

function behindSidecar(engine: Engine, model: ComposeModel, networks: SidecarNetwork[]): ComposeModel {
  const isOutside = leadsOut(model);
  const attach = ({ ports, ...service }: ComposeService): ComposeService => {
    const [first] = Object.keys(service.networks ?? {});
    const sidecar = networks.find(({ name }) => first !== undefined && name === networkName(model, first));
    if (sidecar === undefined || service.network_mode !== undefined) return service;
    const pins = pinsOf(service);
    // On Podman no resolver knows the sidecar's name.
    const own = engine.podman ? [{ name: SIDECAR_HOST, address: sidecar.address }] : [];
    return {
      ...service,
      "x-testenv-ports": ports,
      ...(engine.podman && { sysctls: withoutIpv6(service) }),
      dns: [sidecar.address],
      // The host's search domains would be tried on every name.
      dns_search: service.dns_search ?? ["."],
      extra_hosts: [...pins.filter((pin) => !isOutside(pin)), ...own].map(({ name, address }) => `${name}:${address}`),
    };
  };
  return {
    ...model,
    services: Object.fromEntries(Object.entries(model.services).map(([name, service]) => [name, attach(service)])),
    networks: Object.fromEntries(
      usedNetworks(model).map((key) => [key, { name: networkName(model, key), external: true }]),
    ),
  };
}

/** Podman leaves each interface a link-local address, by which the host answers. */
function withoutIpv6({ sysctls, networks = {} }: ComposeService): ComposeService["sysctls"] {
  const off = Object.keys(networks).map((_, index) => [`net.ipv6.conf.eth${index}.disable_ipv6`, "1"]);
  return { ...sysctls, ...Object.fromEntries(off) };
}
