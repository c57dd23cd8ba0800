import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import type { RunContext } from "../../../context.js";
import { Failure, UnreachableError } from "../../../errors.js";
import { accepts } from "../../../host/ports.js";
import { SLOT_LABEL } from "../../../isolation/labels.js";
import { liveName, sketchTarget } from "../../../manifest/target.js";
import { targetsOf } from "../../../manifest/uses.js";
import { reset } from "../../host/network/splice.js";
import { type LivePort, type LiveStack, NO_LIVE_STACK } from "../../live.js";
import { type Api, unless } from "../api.js";
import type { Cluster } from "../cluster.js";
import { execWithFiles } from "../command.js";
import { clusterOf } from "../connection.js";
import { pathIn } from "../names.js";
import { type ApiObject, type Pod, type Service, selects } from "../objects.js";
import { bestPod, mainContainer, portIn } from "../pods.js";
import { carry, dialPod } from "../tunnel.js";
import { liveNamespaces } from "./namespaces.js";
import { nodePorts, type OpenPort, portForwards } from "./ports.js";

export interface Workloads {
  pods: Pod[];
  services: Service[];
}

/** What runs in the live namespaces now, as far as the user may see it. */
export async function liveWorkloads(context: RunContext, cluster: Cluster): Promise<Workloads> {
  const { signal } = context;
  const list = async <Item extends ApiObject>(resource: string): Promise<Item[]> => {
    const lists = liveNamespaces(context, cluster).map((namespace) =>
      unless([403], cluster.api.list<Item>(pathIn(namespace, resource), { signal })),
    );
    return (await Promise.all(lists)).flatMap((items = []) => items).filter((it) => !it.metadata.labels?.[SLOT_LABEL]);
  };
  const [pods, services] = await Promise.all([list<Pod>("pods"), list<Service>("services")]);
  return { pods, services: services.filter(({ metadata }) => metadata.name !== "kubernetes") };
}

export async function findLive(context: RunContext): Promise<LiveStack> {
  const forwards = portForwards(context.place.scratch);
  try {
    return await findInCluster(context, await clusterOf(context), forwards);
  } catch (error) {
    // Tests that need no stack, and teardown's steps, run without a cluster.
    if (!(error instanceof UnreachableError || error instanceof Failure)) throw error;
    return { ...NO_LIVE_STACK, ...publishing(forwards) };
  }
}

async function findInCluster(context: RunContext, cluster: Cluster, forwards: OpenPort[]): Promise<LiveStack> {
  const { api, isLocal } = cluster;
  const workloads = await liveWorkloads(context, cluster);
  const { pods, services } = workloads;
  const running = pods.filter(({ status }) => status.phase === "Running");
  const [answering, tunnels] = await Promise.all([
    onLoopback(isLocal ? nodePorts(services, running, isLocal) : []),
    openTunnels(context, api, workloads),
  ]);
  const namespacesOf = (objects: ApiObject[]): string[] => [
    ...new Set(objects.flatMap((it) => it.metadata.namespace ?? [])),
  ];
  return {
    projects: namespacesOf(running),
    allProjects: namespacesOf([...pods, ...services]),
    ...publishing([...forwards, ...answering, ...tunnels]),
    host: "127.0.0.1",
    hosts: isLocal ? namesByAddress({ pods: running, services }) : {},
    address(name, containerPort) {
      const port = tunnels.find(
        (it) => it.service === name && (containerPort ?? it.servicePort) === it.servicePort,
      )?.port;
      return port === undefined ? undefined : { host: "127.0.0.1", port };
    },
    exec(name, request) {
      const pod = podOf(name, workloads);
      if (pod === undefined) return undefined;
      const { namespace = "", name: podName } = pod.metadata;
      return execWithFiles(api, { namespace, pod: podName, container: mainContainer(pod) }, name, request);
    },
  };
}

/** A node's ports are packet rules, which no table of listeners shows. */
async function onLoopback(ports: OpenPort[]): Promise<(OpenPort & Pick<LivePort, "isUnlisted">)[]> {
  const tcp = ports.filter(({ protocol }) => protocol === "tcp");
  const answers = await Promise.all(tcp.map(({ port }) => accepts({ host: "127.0.0.1", port, timeoutMs: 1000 })));
  return tcp
    .filter((_, index) => answers[index])
    .map((it) => ({ ...it, holder: `the live ${it.holder}`, isUnlisted: true }));
}

function publishing(ports: OpenPort[]): Pick<LiveStack, "published" | "ports"> {
  const unnamed = { address: "", project: "", service: "", container: "", running: true };
  return { published: ports.map((it) => ({ ...unnamed, ...it })), ports: new Set(ports.map(({ port }) => port)) };
}

function namesByAddress({ pods, services }: Workloads): Record<string, string> {
  const entries = [
    ...pods.filter(({ spec }) => !spec.hostNetwork).map(({ status, metadata }) => [status.podIP, metadata.name]),
    ...services.map(({ spec, metadata }) => [spec.clusterIP, metadata.name]),
  ];
  return Object.fromEntries(entries.filter(([address]) => address && address !== "None"));
}

/** A pod of the Service of that name, or else of the workload. */
function podOf(name: string, { pods, services }: Workloads): Pod | undefined {
  const service = services.find(({ metadata }) => metadata.name === name);
  const isWanted = ({ metadata: { namespace, labels, ownerReferences, name: own } }: Pod): boolean =>
    service
      ? namespace === service.metadata.namespace && selects(service.spec.selector, labels)
      : [name, `${name}-${labels?.["pod-template-hash"]}`].includes(ownerReferences?.[0]?.name ?? own);
  return bestPod(pods.filter(isWanted));
}

interface Tunnel extends OpenPort {
  service: string;
  servicePort: number;
}

/** This process's listeners, by the pod and port to which each leads. */
async function connectTunnels(): Promise<{ servers: Map<string, Promise<Server>>; close(): Promise<void> }> {
  const servers = new Map<string, Promise<Server>>();
  return {
    servers,
    close: async () => void (await Promise.allSettled([...servers.values()].map(async (it) => (await it).close()))),
  };
}

/** A port on loopback for each port of the live Services that the manifest addresses. */
async function openTunnels(context: RunContext, api: Api, workloads: Workloads): Promise<Tunnel[]> {
  const { servers } = await context.connections.get(connectTunnels);
  const addressed = addressedServices(context);
  const opening = workloads.services
    .filter(({ metadata }) => addressed.includes(metadata.name))
    .flatMap(({ metadata: { name: service, namespace = "" }, spec }) => {
      const pod = podOf(service, workloads);
      return (spec.ports ?? []).flatMap(({ port: servicePort, targetPort = servicePort, protocol }) => {
        const port = pod && protocol === "TCP" && portIn(pod, targetPort);
        if (!pod || !port) return [];
        const key = `${pod.metadata.uid}:${port}`;
        const server = servers.get(key) ?? listen(api, { namespace, pod: pod.metadata.name, port });
        servers.set(key, server);
        const tunnel = { service, servicePort, protocol: "tcp", holder: `the live Service ${namespace}/${service}` };
        return server.then((it) => ({ ...tunnel, port: (it.address() as AddressInfo).port }));
      });
    });
  return Promise.all(opening);
}

function addressedServices({ loaded: { manifest } }: RunContext): string[] {
  const declared = Object.values(manifest.live?.targets ?? {}).map((value) => ({ value, at: ["live"] }));
  return [...targetsOf(manifest), ...declared].flatMap(({ value, at }) => {
    const target = sketchTarget(value);
    return target?.kind === "named" ? (liveName(target.name) ?? (at[0] === "live" ? target.name : [])) : [];
  });
}

async function listen(api: Api, to: Parameters<typeof dialPod>[1]): Promise<Server> {
  const server = createServer({ allowHalfOpen: true }, (client) => {
    client.on("error", () => {});
    dialPod(api, to).then(
      (pod) => carry(client, pod),
      () => reset(client),
    );
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return server;
}
