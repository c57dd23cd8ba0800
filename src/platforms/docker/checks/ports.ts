import { fail, listed, pass, skip } from "../../../checks/finding.js";
import type { PortLeases } from "../../../host/ports.js";
import { ROLE_LABEL } from "../../../isolation/labels.js";
import { launchesContainers } from "../../../manifest/uses.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import { engineOf, optionalEngine } from "../connection.js";
import type { Container, PortMap } from "../engine/container-types.js";
import { unlessMissing } from "../engine/errors.js";
import { nameOf, publishedPorts } from "../inventory.js";
import type { DockerCheckContext } from "./containers.js";
import { runContainers } from "./containers.js";

export async function portsProjected(check: DockerCheckContext): Promise<Finding> {
  // Steps beside host processes may have started containers, but not where there is no engine.
  const hasOnlyProcesses = processPorts(check).length > 0 && (await optionalEngine(check.context)) === undefined;
  const listedContainers =
    launchesContainers(check.context.loaded) && !hasOnlyProcesses ? await runContainers(check) : [];
  // With `egress` the sidecar publishes the services' ports.
  const publishers = listedContainers.filter(({ Labels }) => (Labels[ROLE_LABEL] ?? "gate") === "gate");
  const containers = await inspectEach(
    publishers.map(({ Id }) => Id),
    check,
  );
  const faults = containers.flatMap((container) => projectionFaults(container, check.context.ports));
  if (faults.length > 0) return fail(listed(faults, "; "));
  const mappings = [
    ...containers.flatMap(({ Name, HostConfig }) =>
      hostPorts(HostConfig.PortBindings).map(([inner, [outer]]) => `${Name.slice(1)} ${inner} on ${outer}`),
    ),
    ...processPorts(check).map(({ service, port }) => `process ${service} on ${port}`),
  ];
  if (mappings.length > 0)
    return pass(`each port is published once, on a port that the run chose: ${listed(mappings)}`);
  if (containers.length === 0) return skip("the run has no container and no process");
  return pass(`no port is published by the run's ${counted(containers.length, "container")}`);
}

export async function portsDisjoint(check: DockerCheckContext): Promise<Finding> {
  const planned = check.facts.plan?.separation.disjointPortSpace;
  if (check.phase === "setup" && planned) return planned;
  const { signal, ledger } = check.context;
  const engine = await engineOf(check.context);
  const [own, all] = await Promise.all([runContainers(check), engine.containers.list({}, { signal })]);
  const ownIds = new Set(own.map(({ Id }) => Id));
  const others = all.filter(({ Id }) => !ownIds.has(Id));
  // A stopped container publishes nothing now, but needs its ports back.
  const inspected = await inspectEach([...ownIds, ...check.watch().watched.containers.map(({ id }) => id)], check);

  const holders = new Map<string, string>();
  for (const container of others) {
    for (const { port, protocol } of publishedPorts(container)) holders.set(`${port}/${protocol}`, nameOf(container));
  }
  const services = Object.values(ledger.record.layout?.services ?? {});
  const ours = new Set(services.flatMap(({ ports }) => ports.map(({ port, protocol }) => `${port}/${protocol}`)));
  for (const container of inspected) {
    for (const port of claimedPorts(container)) {
      if (ownIds.has(container.Id)) ours.add(port);
      else holders.set(port, container.Name.slice(1));
    }
  }
  const clashes = [...ours].flatMap((port) => (holders.has(port) ? `port ${port} is also ${holders.get(port)}'s` : []));
  if (clashes.length > 0) return fail(listed(clashes, "; "));
  const compared = `the ${counted(holders.size, "port")} of ${counted(others.length, "other container")}`;
  return pass(`none of the run's ports (${listed([...ours]) || "it has none"}) is among ${compared}`);
}

function projectionFaults({ Name, Config, HostConfig }: Container, leases: PortLeases): string[] {
  const name = Name.slice(1);
  const bound = hostPorts(HostConfig.PortBindings);
  const faults = bound.flatMap(([inner, outer]) => {
    if (outer.length > 1) {
      const ports = outer.map((port) => port || "one that the engine chose").join(" and ");
      return `${name} publishes ${inner} more than once, on ${ports} (an override file adds ports unless it says "ports: !override")`;
    }
    return isChosen(outer[0] ?? "", leases) ? [] : `${name} publishes ${inner} on a port that the engine chose`;
  });
  const unbound = Object.keys(Config.ExposedPorts ?? {}).filter((port) => !bound.some(([inner]) => inner === port));
  if (!HostConfig.PublishAllPorts || unbound.length === 0) return faults;
  return [...faults, `${name} publishes ${unbound.join(", ")} on a port that the engine chose`];
}

/** A range leaves the choice to the engine, unless it is the one that the run leased for a service's replicas. */
function isChosen(hostPort: string, leases: PortLeases): boolean {
  const [first = 0, last = first] = hostPort.split("-").map(Number);
  if (first === last) return first > 0;
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).some((port) => leases.holds(port));
}

/** Each published container port with its host ports. One host port on IPv4 and IPv6 counts once. */
function hostPorts(map: PortMap | null): [string, string[]][] {
  return Object.entries(map ?? {})
    .map(([inner, bindings]): [string, string[]] => [inner, [...new Set(bindings?.map(({ HostPort }) => HostPort))]])
    .filter(([, outer]) => outer.length > 0);
}

/** The host ports that a container has, or will have when it starts, such as `8080/tcp`. */
function claimedPorts({ HostConfig, NetworkSettings }: Container): string[] {
  return [...hostPorts(HostConfig.PortBindings), ...hostPorts(NetworkSettings.Ports)].flatMap(([inner, outer]) =>
    outer.filter((port) => Number(port) > 0).map((port) => `${port}/${inner.split("/")[1] ?? "tcp"}`),
  );
}

function processPorts({ context }: DockerCheckContext): { service: string; port: number }[] {
  return Object.entries(context.ledger.record.layout?.services ?? {})
    .filter(([, { group }]) => group !== undefined)
    .flatMap(([service, { ports }]) => ports.map(({ port }) => ({ service, port })));
}

async function inspectEach(ids: string[], { context }: DockerCheckContext): Promise<Container[]> {
  const inspect = async (id: string): Promise<Container | undefined> =>
    unlessMissing((await engineOf(context)).containers.inspect(id, { signal: context.signal }));
  return (await Promise.all(ids.map(inspect))).filter((container) => container !== undefined);
}
