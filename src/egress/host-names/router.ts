import { createHash } from "node:crypto";
import type { PlatformContext } from "../../context.js";
import { ROLE_LABEL } from "../../isolation/labels.js";
import { type ComposeModel, networkName } from "../../isolation/model.js";
import { engineOf } from "../../platforms/docker/connection.js";
import { ENGINE_PROGRAMS, importBorrowed } from "../../platforms/docker/engine/borrowed.js";
import type { Container, ContainerRequest } from "../../platforms/docker/engine/container-types.js";
import { unlessMissing } from "../../platforms/docker/engine/engine.js";
import type { Port } from "../../platforms/routes.js";
import { HOST_NAME } from "../machine.js";
import { sidecarAddress } from "../networks.js";

/** Without `to`, the port is refused. Without `address`, it goes to another port of the host. */
export interface Redirect extends Port {
  to?: { address?: string; port: number };
}

/** As an address to redirect to: the host's own in the router's first network. */
export const GATEWAY = "$gateway";

export interface Router {
  /** By network key. */
  addresses: Map<string, string>;
  gateway?: string;
}

interface RouterRequest {
  /** Among the run's routers. */
  index: number;
  /** The same for the same rules, in every model of the run. */
  key: string;
  /** Where all other ports go: an address, `host-gateway`, or the name that Docker Desktop resolves. */
  host: string;
  /** Their keys in the model. */
  networks: string[];
  /** The first that matches counts. */
  redirects: Redirect[];
}

/**
 * Starts a container that stands for the host. It is only a few NAT
 * rules in a network namespace of its own, so it carries every port, TCP and UDP, with no listener and no process in
 * the way. They are set by the iptables that the engine itself needs, so there is no image to pull.
 */
export async function startRouter(
  context: PlatformContext,
  model: ComposeModel,
  { index, key, host, networks, redirects }: RouterRequest,
): Promise<Router> {
  const { signal } = context;
  const engine = await engineOf(context);
  const name = `${model.name}-host.router-${createHash("sha256").update(key).digest("hex").slice(0, 8)}`;
  const running = await unlessMissing(engine.containers.inspect(name));
  if (running) {
    const missing = networks
      .map((it) => networkName(model, it))
      .filter((it) => !(it in running.NetworkSettings.Networks));
    for (const network of missing) await engine.networks.connect(network, running.Id);
    return routerOf(await engine.containers.inspect(running.Id), model, networks);
  }
  const labels = { ...context.labels, [ROLE_LABEL]: "router" };
  await importBorrowed(engine, name, labels);
  const [first, ...others] = networks.map((key) => ({
    network: networkName(model, key),
    address: sidecarAddress(model, key, index),
  }));
  const endpoint = { IPAMConfig: first?.address ? { IPv4Address: first.address } : undefined };
  const request: ContainerRequest = {
    Image: name,
    // It waits on an input that never comes.
    Cmd: ["/bin/sh"],
    OpenStdin: true,
    Labels: labels,
    HostConfig: {
      NetworkMode: first?.network,
      Mounts: [ENGINE_PROGRAMS],
      ExtraHosts: host === HOST_NAME ? [] : [`${HOST_NAME}:${host}`],
      CapDrop: ["ALL"],
      CapAdd: ["NET_ADMIN", "NET_RAW"],
      SecurityOpt: ["no-new-privileges", "label=disable"],
      Sysctls: { "net.ipv4.ip_forward": "1" },
      LogConfig: { Type: "none" },
    },
    NetworkingConfig: { EndpointsConfig: { [first?.network ?? ""]: endpoint } },
  };
  const id = await engine.containers.create(request, { name });
  for (const { network, address } of others) await engine.networks.connect(network, id, { address });
  try {
    await engine.containers.start(id, { signal });
    const router = routerOf(await engine.containers.inspect(id), model, networks);
    const argv = ["/bin/sh", "-ec", script(redirects)];
    const { exitCode, output } = await engine.execs.capture(id, {
      argv,
      env: { gateway: router.gateway ?? "" },
      signal,
    });
    if (exitCode !== 0) throw new Error(output.trim() || `${HOST_NAME} does not resolve`);
    return router;
  } catch (error) {
    // A later model must not take it for one that works.
    await engine.containers.remove(id);
    throw error;
  }
}

function routerOf(
  { HostConfig, NetworkSettings: { Networks } }: Container,
  model: ComposeModel,
  keys: string[],
): Router {
  return {
    gateway: Networks[HostConfig.NetworkMode]?.Gateway,
    addresses: new Map(keys.map((key) => [key, Networks[networkName(model, key)]?.IPAddress ?? ""])),
  };
}

function script(redirects: Redirect[]): string {
  const rules = redirects.map(({ protocol, port, to }) => {
    // Nothing listens in the router, so a port that is left to it is refused.
    const target = to ? `DNAT --to-destination ${to.address ?? "$host"}:${to.port}` : "RETURN";
    return `-A PREROUTING -p ${protocol} --dport ${port} -j ${target}`;
  });
  return [
    `host=$(getent ahostsv4 ${HOST_NAME})`,
    "host=${host%% *}",
    // The engine's resolver has rules in this table too.
    "iptables-restore --noflush <<END",
    "*nat",
    ...rules,
    "-A PREROUTING -m addrtype --dst-type LOCAL -j DNAT --to-destination $host",
    "-A POSTROUTING ! -o lo -j MASQUERADE",
    "COMMIT",
    "END",
  ].join("\n");
}
