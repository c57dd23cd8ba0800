import { createSocket, type Socket as UdpSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, isIP, type Server, type Socket } from "node:net";
import { type Address, dial, relayDatagrams, splice } from "../../platforms/host/network/splice.js";
import { DirectRoutes } from "./direct.js";
import { answerQuery } from "./dns.js";
import { Policy } from "./policy.js";
import type { Relay, SidecarConfig, TrafficEvent } from "./protocol.js";
import { createProxy } from "./proxy.js";
import type { Names } from "./stack.js";

type Listener = Server | UdpSocket;

/** Resolves once everything listens. The proxy and the resolver face only the stack, and relays only the host. */
export async function openSidecar(
  config: SidecarConfig,
  names: Names,
  report: (traffic: TrafficEvent) => void,
): Promise<Listener[]> {
  const places = await Promise.all(config.machine.places.map((place) => addressesOf(place, names)));
  const policy = new Policy({ ...config, machine: { ...config.machine, places: places.flat() } }, names, report);
  const proxy = createProxy(policy, config.authorities);
  const direct = new DirectRoutes(policy, proxy);

  const serveStack = (address: string, port: number, serve: (socket: Socket) => unknown): Promise<Server> =>
    listenTcp(address, port, (socket) =>
      policy.stack.networkOf(socket.remoteAddress) ? serve(socket) : socket.destroy(),
    );
  const serveNames = (listener: UdpSocket): void => {
    listener.on("message", async (query, sender) => {
      const answer = await answerQuery(query, sender.address, { policy, direct, byRoster: config.byRoster });
      if (answer) listener.send(answer, sender.port, sender.address);
    });
  };
  const serveRelay = ({ protocol, listen, host, port }: Relay): Promise<Listener> => {
    const service = async (): Promise<Address> => ({ host: await names.inside(host), port });
    if (protocol === "udp") return listenUdp(config.outerAddress, listen, (socket) => relayDatagrams(socket, service));
    // When the service does not listen the caller hangs up at once, as the engine's own proxy does: readiness reads that.
    return listenTcp(config.outerAddress, listen, async (socket) => splice(socket, await dial(await service())));
  };

  return Promise.all([
    ...config.networks.flatMap(({ address }) => [
      serveStack(address, config.proxyPort, (socket) => proxy.emit("connection", socket)),
      ...config.directPorts.map((port) => serveStack(address, port, (socket) => direct.accept(socket))),
      listenUdp(address, config.dnsPort, serveNames),
    ]),
    ...config.relays.map(serveRelay),
  ]);
}

async function addressesOf(place: string, names: Names): Promise<string[]> {
  if (place.includes("/") || isIP(place)) return [place];
  return names.outside(place).then(
    (address) => [address],
    () => [],
  );
}

async function listenTcp(host: string, port: number, serve: (socket: Socket) => unknown): Promise<Server> {
  const server = createServer({ allowHalfOpen: true, noDelay: true }, async (socket) => {
    socket.on("error", () => socket.destroy());
    try {
      await serve(socket);
    } catch {
      socket.destroy();
    }
  });
  await once(server.listen({ host, port, backlog: 4096 }), "listening");
  return server;
}

async function listenUdp(address: string, port: number, serve: (listener: UdpSocket) => void): Promise<UdpSocket> {
  const listener = createSocket("udp4");
  serve(listener);
  const listening = once(listener, "listening");
  listener.bind({ address, port });
  await listening;
  // A datagram that cannot be sent is lost, like any other.
  return listener.on("error", () => {});
}
