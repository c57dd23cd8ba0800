import { fullTag } from "../../../../isolation/foreign.js";
import { ROLE_LABEL, SLOT_LABEL } from "../../../../isolation/labels.js";
import { NO_HOST_ADDRESS } from "../../../../isolation/model.js";
import { within } from "../../../../isolation/paths.js";
import type { Container, ContainerRequest, ContainerSummary, NetworkEndpoint } from "../container-types.js";
import { EngineError, unlessMissing } from "../errors.js";
import type { Image, ImageSummary } from "../images.js";
import type { Network, NetworkRequest } from "../networks.js";
import type { EngineRequest, Filters, Transport } from "../transport.js";
import type { Volume } from "../volumes.js";
import { LIBPOD, ownState, sees } from "./libpod.js";

interface Call {
  api: Transport;
  major: number;
  request: EngineRequest;
  /** What stands for the `*` of the pattern. */
  name: string;
}

/** The calls that Podman takes or answers in its own way. */
const CALLS = Object.entries<(call: Call) => Promise<unknown>>({
  "GET /info": info,
  "GET /containers/json": listContainers,
  "GET /containers/*/json": inspectContainer,
  "POST /containers/create": createContainer,
  "DELETE /containers/*": removeContainer,
  "PUT /containers/*/archive": putArchive,
  "POST /networks/create": createNetwork,
  "GET /volumes": listVolumes,
  "GET /images/json": listImages,
  "GET /images/*/json": async ({ api, request }) => withShortTags(await api.plainJson<Image>(request)),
}).map(([pattern, answer]) => [new RegExp(`^${pattern.replace("*", "([^/]+)")}$`), answer] as const);

/** Docker's status for what Podman answers with 500. */
const ERRORS: [RegExp, number][] = [
  [/(no such (container|volume)|has already been removed|network not found)$/, 404],
  [/already in use|already exists|is being used|state improper|has dependent/, 409],
];
const LIST = /^\/(containers\/json|networks|volumes)$/;
const LIST_ATTEMPTS = 5;
const STATUSES: Record<string, string> = {
  configured: "created",
  initialized: "created",
  stopping: "running",
  stopped: "exited",
};

/** Asks Podman for what the request would ask of Docker, and answers as Docker would. */
export async function ask(api: Transport, major: number, request: EngineRequest, attempt = 1): Promise<unknown> {
  try {
    for (const [pattern, answer] of CALLS) {
      const match = pattern.exec(`${request.method ?? "GET"} ${request.path}`);
      if (match) return await answer({ api, major, request, name: match[1] ?? "" });
    }
    return await api.plainJson(request);
  } catch (error) {
    if (!(error instanceof EngineError) || error.status !== 500) throw error;
    const [, status = 500] = ERRORS.find(([pattern]) => pattern.test(error.message)) ?? [];
    // A whole list fails when one of its members is removed meanwhile.
    if (status === 404 && LIST.test(request.path) && attempt < LIST_ATTEMPTS)
      return ask(api, major, request, attempt + 1);
    throw new EngineError(status, error.message);
  }
}

/** Rootless under cgroup v1, Podman claims the machine's limits and ignores them. */
async function info({ api, request }: Call): Promise<object> {
  const given = await api.plainJson<{ Rootless: boolean; CgroupVersion: string }>(request);
  const isLimitless = given.Rootless && given.CgroupVersion === "1";
  return isLimitless ? { ...given, MemoryLimit: false, PidsLimit: false, CpuCfsQuota: false } : given;
}

async function listContainers({ api, request }: Call): Promise<ContainerSummary[]> {
  const mend = async (listed: ContainerSummary): Promise<ContainerSummary> => {
    const Networks = endpointsOf(listed);
    // One that has joined another's network is listed with that one's endpoints.
    const [own] = Object.entries(Networks).find(([, { Aliases }]) => Aliases?.includes(listed.Id.slice(0, 12))) ?? [];
    const State = STATUSES[listed.State] ?? listed.State;
    // One in a crash loop is listed as exited between two lives. A run's own are always inspected for their state.
    const mayRestart = State === "exited" && listed.Status.includes("second") && !listed.Labels?.[SLOT_LABEL];
    const inspected =
      own && !mayRestart
        ? undefined
        : await unlessMissing(api.json<Container>({ path: `/containers/${listed.Id}/json` }));
    return {
      ...listed,
      Image: fullTag(listed.Image),
      State: (mayRestart && inspected?.State.Status) || State,
      Labels: listed.Labels ?? {},
      HostConfig: { NetworkMode: own ?? inspected?.HostConfig.NetworkMode ?? "none" },
      NetworkSettings: { Networks },
    };
  };
  return Promise.all((await api.plainJson<ContainerSummary[]>(request)).map(mend));
}

async function inspectContainer({ api, request }: Call): Promise<Container> {
  const container = await api.plainJson<Container & { HostConfig: { Ulimits?: { Name: string }[] } }>(request);
  const { Id, State, Config, HostConfig, NetworkSettings } = container;
  NetworkSettings.Networks = endpointsOf(container);
  Config.Labels ??= {};
  State.Status = STATUSES[State.Status] ?? State.Status;
  if (!State.Health?.Status || (Config.Healthcheck?.Test?.[0] ?? "NONE") === "NONE") delete State.Health;
  if (HostConfig.NetworkMode === "bridge")
    HostConfig.NetworkMode = Object.keys(NetworkSettings.Networks)[0] ?? "bridge";
  // As they stand, Podman 4 would not take them back.
  for (const limit of HostConfig.Ulimits ?? []) limit.Name = limit.Name.replace("RLIMIT_", "").toLowerCase();
  if (State.Status === "exited" && restartsAfterExit(container)) {
    const now = await ownState(api, Id);
    if (now && now.Status !== "exited" && !now.StoppedByUser) State.Status = "restarting";
  }
  return container;
}

function restartsAfterExit({ State, RestartCount, HostConfig: { RestartPolicy } }: Container): boolean {
  if (RestartPolicy.Name !== "on-failure") return ["always", "unless-stopped"].includes(RestartPolicy.Name);
  return State.ExitCode !== 0 && RestartCount < (RestartPolicy.MaximumRetryCount || Number.POSITIVE_INFINITY);
}

/** Endpoints have no id, but each new one has a new hardware address. */
function endpointsOf({ NetworkSettings }: Container | ContainerSummary): Record<string, NetworkEndpoint> {
  const given: [string, NetworkEndpoint & { MacAddress?: string }][] = Object.entries(NetworkSettings?.Networks ?? {});
  return Object.fromEntries(given.map(([name, it]) => [name, { ...it, EndpointID: it.MacAddress ?? "" }]));
}

/** Podman would make a mount's missing source, and version 4 does not know `host-gateway`. */
async function createContainer({ api, major, request }: Call): Promise<unknown> {
  const json = request.json as ContainerRequest;
  for (const { Type, Source = "" } of json.HostConfig?.Mounts ?? []) {
    if (Type === "bind" && !(await sees(api, Source)))
      throw new EngineError(400, `invalid mount config: bind source path does not exist: ${Source}`);
  }
  const hosts = json.HostConfig?.ExtraHosts ?? [];
  if (major > 4 || !hosts.some((entry) => entry.endsWith(":host-gateway"))) return api.plainJson(request);
  const { IPAM } = await api.plainJson<Network>({ path: `/networks/${json.HostConfig?.NetworkMode || "bridge"}` });
  const ExtraHosts = hosts.map((entry) => entry.replace(/:host-gateway$/, `:${IPAM.Config?.[0]?.Gateway}`));
  return api.plainJson({ ...request, json: { ...json, HostConfig: { ...json.HostConfig, ExtraHosts } } });
}

/** Through Docker's API, a forced removal waits out the stop timeout. */
async function removeContainer({ api, request, name }: Call): Promise<void> {
  const query = { force: request.query?.force, volumes: request.query?.v, timeout: 0 };
  await api.plainJson({ ...request, path: `${LIBPOD}/containers/${name}`, query });
}

/** In a container that does not run, Podman writes to a mount only when the path itself is in it. */
async function putArchive({ api, request, name }: Call): Promise<unknown> {
  const path = String(request.query?.path);
  const { Config, Mounts } = await api.json<Container>({ path: `/containers/${name}/json` });
  const isAboveMounts = Mounts.length > 0 && !Mounts.some(({ Destination }) => within(path, Destination));
  if (Config.Labels[ROLE_LABEL] === "helper" && isAboveMounts)
    throw new Error("Podman cannot put a volume's or a bind's data back");
  // By default it would give the files to the container's user.
  return api.plainJson({ ...request, query: { path, copyUIDGID: false } });
}

/**
 * Podman ignores the option that keeps the host off a network. The host has no address on an internal one that has no
 * resolver, which only Podman's own API can ask for.
 */
async function createNetwork({ api, request }: Call): Promise<unknown> {
  const { Name, Options, Labels, IPAM } = request.json as NetworkRequest;
  if (!Options?.[NO_HOST_ADDRESS]) return api.plainJson(request);
  const subnets = IPAM?.Config?.flatMap(({ Subnet }) => (Subnet ? { subnet: Subnet } : []));
  const mtu = Options["com.docker.network.driver.mtu"];
  const json = { name: Name, labels: Labels, subnets, options: { mtu }, internal: true, dns_enabled: false };
  const made = await api.plainJson<{ id: string; subnets: { gateway?: string }[] }>({
    ...request,
    path: `${LIBPOD}/networks/create`,
    json,
  });
  if (made.subnets.some(({ gateway }) => gateway))
    throw new Error(`Podman cannot keep the host off the network ${Name}`);
  return { Id: made.id };
}

/** Podman 4 lists a volume that has any one of the labels. */
async function listVolumes({ api, request }: Call): Promise<{ Volumes: Volume[] }> {
  const { label = [] } = filtersOf(request);
  const hasAll = ({ Labels }: Volume): boolean => {
    const own = Object.entries(Labels ?? {}).flatMap(([name, value]) => [name, `${name}=${value}`]);
    return label.every((wanted) => own.includes(wanted));
  };
  const { Volumes } = await api.plainJson<{ Volumes: Volume[] | null }>(request);
  return { Volumes: (Volumes ?? []).filter(hasAll) };
}

/** Podman matches a reference against any part of a name, and wants all of several to match. */
async function listImages({ api, request }: Call): Promise<ImageSummary[]> {
  const { reference = [], ...filters } = filtersOf(request);
  const images = (await api.plainJson<ImageSummary[]>({ ...request, query: { filters } })).map(withShortTags);
  if (reference.length === 0) return images;
  const { default: picomatch } = await import("picomatch");
  const matches = picomatch(reference);
  const isWanted = (tag: string): boolean => matches(tag) || matches(tag.replace(/:[^:]*$/, ""));
  return images
    .map((image) => ({ ...image, RepoTags: image.RepoTags.filter(isWanted) }))
    .filter(({ RepoTags }) => RepoTags.length > 0);
}

function withShortTags<T extends { RepoTags: string[] | null }>(image: T): T & { RepoTags: string[] } {
  return { ...image, RepoTags: (image.RepoTags ?? []).map(fullTag) };
}

function filtersOf({ query }: EngineRequest): Filters {
  return (query?.filters ?? {}) as Filters;
}
