import { createSocket } from "node:dgram";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { networkInterfaces, release } from "node:os";
import { type Engine, unlessMissing } from "./engine.js";
import { isDesktop, ownEndpoint } from "./location.js";

const WAY_OUT = "set TESTENV_DOCKER_HOST_ADDR to the address at which containers reach this machine";

/** How a container reaches a listener on this host. The listener must be bound to more than loopback. */
export async function hostAddress(engine: Engine, env: NodeJS.ProcessEnv): Promise<string> {
  if (env.TESTENV_DOCKER_HOST_ADDR) return env.TESTENV_DOCKER_HOST_ADDR;
  if (engine.endpoint.remoteHost) return addressFacing(engine.endpoint.remoteHost);
  const own = await ownEndpoint(engine);
  if (own) return own.IPAddress;
  // Under WSL, host.docker.internal is Windows, and we are in a virtual machine beside the engine's.
  if (await isDesktop(engine)) return /microsoft/i.test(release()) ? routableAddress() : "host.docker.internal";
  // Podman's bridge is there only while a container is on it.
  if (engine.podman) return routableAddress().catch(() => bridgeGateway(engine));
  // A rootless engine's bridge is in a network namespace of its own.
  if ((await engine.info()).SecurityOptions?.includes("name=rootless")) return routableAddress();
  return bridgeGateway(engine);
}

async function bridgeGateway(engine: Engine): Promise<string> {
  const bridge = await unlessMissing(engine.networks.inspect("bridge"));
  const pool = bridge?.IPAM.Config?.find(({ Subnet }) => Subnet?.includes("."));
  // After its very first start an engine leaves the gateway out: it is the subnet's first address.
  const first = pool?.Subnet?.replace(/(\d+)\/\d+$/, (_, last) => String(Number(last) + 1));
  return pool?.Gateway ?? first ?? routableAddress();
}

/** The address of the interface that has the default route. */
async function routableAddress(): Promise<string> {
  const routes = await readFile("/proc/net/route", "utf8").catch(() => "");
  const name = /^(\S+)\t00000000\t/m.exec(routes)?.[1] ?? "";
  const address = networkInterfaces()[name]?.find(({ family }) => family === "IPv4")?.address;
  if (!address) throw new Error(`this machine has no default route: ${WAY_OUT}`);
  return address;
}

/** Connecting a datagram socket chooses the route and sends nothing. */
async function addressFacing(host: string): Promise<string> {
  const socket = createSocket(isIPv6(host) ? "udp6" : "udp4");
  try {
    socket.connect(9, host);
    await once(socket, "connect");
    return socket.address().address;
  } catch (cause) {
    throw new Error(`this machine has no route to ${host}: ${WAY_OUT}`, { cause });
  } finally {
    socket.close();
  }
}
