import { settingsOf } from "../../../host/compose-inputs.js";
import { realPath } from "../../../host/paths.js";
import { COMPOSE_PROJECT, COMPOSE_SERVICE } from "../../../isolation/labels.js";
import { portRoutes } from "../../routes.js";
import type { Labels } from "../engine/container-types.js";
import { unlessMissing } from "../engine/errors.js";
import { type Call, spell } from "./call.js";
import { guardMounts, lentNeeds, type MountSettings } from "./mounts.js";
import { inCopy, networkMeant } from "./names.js";
import { type Need, Refused } from "./policy.js";
import type { Setting } from "./setting.js";

interface HostSettings extends MountSettings {
  NetworkMode?: string;
  PidMode?: string;
  IpcMode?: string;
  Cgroup?: string;
  VolumesFrom?: string[];
  Links?: string[];
  ExtraHosts?: string[];
}

type Endpoints = Record<string, { NetworkID?: string; Links?: string[] } | undefined>;

interface Request extends HostSettings {
  Image?: string;
  Env?: string[] | null;
  Labels?: Labels;
  HostConfig?: HostSettings;
  NetworkingConfig?: { EndpointsConfig?: Endpoints };
}

/** Each with what `share` calls it. */
const NAMESPACES = { NetworkMode: "network_mode", PidMode: "pid", IpcMode: "ipc", Cgroup: "cgroup" } as const;

export async function createContainer(call: Call, setting: Setting): Promise<undefined> {
  const { owners, images } = setting;
  const body = await call.json<Request>("Image", "Env", "Labels", "HostConfig", "NetworkingConfig");
  setting.context.secrets.inSettings(settingsOf(body.Env));
  // Without a HostConfig, engines before 27 read its fields from the top.
  const host = spell(body.HostConfig ?? body, "NetworkMode", "PidMode", "IpcMode", "Cgroup", "VolumesFrom", "Links");
  const networking = spell(body.NetworkingConfig ?? {}, "EndpointsConfig");
  await followNames(setting, host, networking);
  const endpoints = networking.EndpointsConfig;
  const shared = (entry: string) => (needs: Need[]) => {
    const entries = [entry, `${body.Labels?.[COMPOSE_SERVICE]}:${entry}`];
    return needs.map((need) => ({ ...need, waivers: [...(need.waivers ?? []), ...entries] }));
  };
  const mode = host.NetworkMode ?? "";
  const isBuilder = call.query.get("name")?.startsWith("buildx_buildkit_");
  const needs = await Promise.all([
    owners.membership(body.Labels),
    networkNeeds(setting, { [mode.startsWith("container:") ? "" : mode]: undefined, ...endpoints }),
    mode === "host" && !isBuilder ? hostNetworkNeeds(setting).then(shared("network_mode")) : [],
    ...Object.entries(NAMESPACES).map(([key, entry]) => {
      const joined = /^container:(.+)/s.exec(host[key as keyof typeof NAMESPACES] ?? "")?.[1];
      return joined ? joinNeeds(setting, joined, "join").then(shared(entry)) : [];
    }),
    ...(host.Links ?? []).map((link) => linkNeeds(setting, link)),
    ...(host.VolumesFrom ?? []).map((entry) => lentNeeds(setting, entry).then(shared("volumes_from"))),
  ]);
  owners.require(...needs.flat());
  await requireRewritten(setting, body.Labels);
  await guardMounts(setting, host);
  const { ExtraHosts: extraHosts = [] } = spell(host, "ExtraHosts");
  const networks = [mode, ...Object.keys(endpoints ?? {})].map((name) => name.replace(/^(default)?$/, "bridge"));
  if (!mode.startsWith("container:") && !isBuilder) {
    const service = body.Labels?.[COMPOSE_SERVICE] ?? "";
    const routed = await (await setting.routers()).route({ extraHosts, networks, service });
    if (routed.length > 0) host.ExtraHosts = routed;
  }
  body.Image &&= await images.meant(body.Image);
  body.Labels = owners.label(body.Labels);
}

async function followNames(
  setting: Setting,
  host: HostSettings,
  networking: { EndpointsConfig?: Endpoints },
): Promise<void> {
  const { context } = setting;
  const first = (kind: "containers" | "volumes") => (entry: string) =>
    entry.replace(/^[^:]+/, (name) => inCopy(context, kind, name));
  for (const key of Object.keys(NAMESPACES) as (keyof typeof NAMESPACES)[])
    host[key] &&= host[key].replace(/(?<=^container:).+/, first("containers"));
  host.NetworkMode &&= await networkMeant(setting, host.NetworkMode);
  networking.EndpointsConfig &&= Object.fromEntries(
    await Promise.all(
      Object.entries(networking.EndpointsConfig).map(async ([name, endpoint]) => [
        await networkMeant(setting, name),
        endpoint,
      ]),
    ),
  );
  host.VolumesFrom &&= host.VolumesFrom.map(first("containers"));
  spell(host, "Binds", "Mounts");
  host.Binds &&= host.Binds.map(first("volumes"));
  for (const mount of host.Mounts ?? []) if (mount.Type === "volume") mount.Source &&= first("volumes")(mount.Source);
}

/** Compose that was not started by way of PATH reads the stack's files as written, and would run the live build. */
async function requireRewritten({ context }: Setting, labels: Labels = {}): Promise<void> {
  if (!context.loaded.manifest.phases.launch?.compose || labels[COMPOSE_PROJECT] !== context.place.project) return;
  const own = (await import("../../../providers/compose/script/request.js")).stackFiles(context);
  const file = labels[`${COMPOSE_PROJECT}.config_files`]?.split(",").find((path) => own.has(realPath(path)));
  if (file === undefined) return;
  throw new Refused(
    `start the service ${labels[COMPOSE_SERVICE]} from ${file} as written`,
    "that is not the run's copy",
    "Call `docker` by its name, and keep the first folder of PATH ahead of Docker's",
  );
}

/** A network that is not there is the engine's to report. */
export async function networkNeeds(setting: Setting, endpoints: Endpoints): Promise<Need[]> {
  const { engine, owners } = setting;
  const needs: Need[] = [];
  for (const [key, endpoint] of Object.entries(endpoints)) {
    const { NetworkID, Links = [] } = spell(endpoint ?? {}, "NetworkID", "Links");
    for (const name of [key, NetworkID]) {
      const network = name && name !== "default" && (await unlessMissing(engine.networks.inspect(name)));
      if (!network) continue;
      const thing = await owners.network(network);
      needs.push({ act: "join", verb: "join", thing, waivers: ["disjointDockerNetworks"] });
    }
    // On any other network a link is only an alias, for a container that is on it too.
    if (key === "default" || key === "bridge")
      for (const link of Links) needs.push(...(await linkNeeds(setting, link)));
  }
  return needs;
}

function linkNeeds(setting: Setting, link: string): Promise<Need[]> {
  return joinNeeds(setting, link.split(":")[0] ?? "", "link to");
}

async function joinNeeds({ engine, owners }: Setting, name: string, verb: string): Promise<Need[]> {
  const container = await unlessMissing(engine.containers.inspect(encodeURIComponent(name.replace(/^\//, ""))));
  return container ? [{ act: "join", verb, thing: await owners.container(container) }] : [];
}

/** There `localhost` is the machine's own, with the live stack's ports on it. */
async function hostNetworkNeeds({ context }: Setting): Promise<Need[]> {
  return (await portRoutes(context)).denied.map(({ port, holder }) => ({
    act: "join",
    verb: "put a container on the host's network, where it reaches",
    thing: { kind: "port", name: String(port), owner: { is: "project", name: holder } },
    instead: "Use `--add-host host.docker.internal:host-gateway` and dial that name, which leads to the copy",
    waivers: ["disjointDockerNetworks"],
  }));
}
