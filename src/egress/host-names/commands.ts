import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import type { RunContext } from "../../context.js";
import { ROLE_LABEL, SLOT_LABEL } from "../../isolation/labels.js";
import type { ComposeModel } from "../../isolation/model.js";
import { type Engine, unlessMissing } from "../../platforms/docker/engine/engine.js";
import { hostAddress } from "../../platforms/docker/engine/host-address.js";
import { isDesktop } from "../../platforms/docker/engine/location.js";
import type { Network } from "../../platforms/docker/engine/networks.js";
import { isLoopback } from "../../platforms/host/network/listeners.js";
import { relayConnection, relayDatagrams } from "../../platforms/host/network/splice.js";
import { type Forward, type Port, portRoutes } from "../../platforms/routes.js";
import { hostNameFinder, NOWHERE, pin, sharedWith, withoutRouter } from "./index.js";
import { type Redirect, startRouter } from "./router.js";

export interface NewContainer {
  extraHosts: string[];
  /** Names or ids. */
  networks: string[];
  service: string;
}

/** Does for the containers that a command makes what `routeHostNames` does for the stack's services. */
export class CommandRouters {
  /** The address of each router, by its rules and network. Undefined where the name stays as it is. */
  private readonly routers = new Map<string, Promise<string | undefined>>();
  private readonly relays = new Map<string, Promise<Redirect["to"]>>();

  constructor(
    private readonly context: RunContext,
    private readonly engine: Engine,
  ) {}

  /** Resolves to the container's extra hosts, with each name for the host pointed at a router. */
  async route({ extraHosts, networks, service }: NewContainer): Promise<string[]> {
    const { context, engine } = this;
    const settings = { extra_hosts: extraHosts };
    const names = (await hostNameFinder(context, engine, [settings]))(settings);
    if (names.length === 0) return extraHosts;
    const found = await Promise.all(networks.map((name) => unlessMissing(engine.networks.inspect(name))));
    const network = found.find((it) => it?.Driver === "bridge" && !it.Internal);
    if (!network) return extraHosts;
    const shared = sharedWith(context, service);
    const applies = ({ port }: Port): boolean => !shared.includes(port);
    const { forwards, denied } = await portRoutes(context);
    const live = denied.filter(applies);
    const led = await Promise.all(forwards.filter(applies).map(async (it) => ({ ...it, to: await this.placeOf(it) })));
    if (led.length + live.length === 0) return extraHosts;

    for (const { name, address: host } of names) {
      const key = JSON.stringify([network.Id, host, led, live]);
      const address = await remembered(this.routers, key, () =>
        this.start(network, { key, host, redirects: [...led, ...live] }).catch((error) => {
          context.signal.throwIfAborted();
          return withoutRouter(context, name, live, error) && NOWHERE;
        }),
      );
      if (address) pin(settings, { name, address });
    }
    return settings.extra_hosts;
  }

  /** Routers alone must not keep a command from removing its network. */
  async leave(network: Network): Promise<void> {
    const { containers } = this.engine;
    const users = await containers.list({ network: [network.Name, network.Id], status: ["running", "paused"] });
    const { slot } = this.context.place;
    if (users.every(({ Labels }) => Labels[ROLE_LABEL] === "router" && Labels[SLOT_LABEL] === slot))
      await Promise.all(users.map(({ Id }) => containers.remove(Id)));
  }

  private async start(
    { Name }: Network,
    rules: { key: string; host: string; redirects: Redirect[] },
  ): Promise<string | undefined> {
    const model: ComposeModel = { name: this.context.place.project, services: {}, networks: { own: { name: Name } } };
    return (await startRouter(this.context, model, { ...rules, index: 0, networks: ["own"] })).addresses.get("own");
  }

  /** No container reaches the loopback of a Linux host, so there this process carries the port, on the engine's bridge. */
  private async placeOf({ protocol, to }: Forward): Promise<Redirect["to"]> {
    const { context, engine } = this;
    if (engine.endpoint.remoteHost || (await isDesktop(engine))) return { port: to.port };
    if (!isLoopback(to.host)) return { address: to.host, port: to.port };
    // On Podman and a rootless engine, containers know the host only by an address that other machines reach too.
    if (engine.podman || (await engine.info()).SecurityOptions?.includes("name=rootless")) return undefined;
    return remembered(this.relays, `${protocol} ${to.port}`, async () => {
      const host = await hostAddress(engine, context.environment());
      const listener =
        protocol === "udp"
          ? createSocket("udp4").bind(0, host)
          : createServer({ allowHalfOpen: true }, (client) => relayConnection(client, to)).listen(0, host);
      if ("bind" in listener) relayDatagrams(listener, () => to);
      await once(
        listener.unref().on("error", () => {}),
        "listening",
      );
      return { address: host, port: (listener.address() as { port: number }).port };
    }).catch(() => undefined);
  }
}

function remembered<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
