import { appendFileSync } from "node:fs";
import { commandLabel } from "../../../isolation/labels.js";
import { orphansPath } from "../../../ownership/record.js";
import { keepLog } from "../containers/logs.js";
import type { Container, ContainerSummary, Labels } from "../engine/container-types.js";
import { unlessMissing } from "../engine/engine.js";
import type { Call, Passage } from "./call.js";
import { createContainer, networkNeeds } from "./container-create.js";
import { followEvents, inspectExec, syncIn, syncOut, waitForContainer } from "./copy-sync.js";
import { build, commit, inspectImage, load, pullOrImport, removeImage, tagImage, useImages } from "./image-calls.js";
import { deviceNeeds } from "./mounts.js";
import { inCopy, renameInUrl } from "./names.js";
import { admitLibpod, checkHealthIfDue, pruneVolumes } from "./podman.js";
import { type Act, Refused } from "./policy.js";
import type { Setting } from "./setting.js";
import { hasSkipped, inspectContainer, listedAsExited, readLogs } from "./skipped.js";

/** Throws to keep the call from the engine. `name` is what stands for the `*` of its pattern. */
export type Route = (call: Call, setting: Setting, name: string) => Promise<Passage | undefined>;

const RYUK_LABEL = "org.testcontainers.ryuk";
const pass: Route = async () => undefined;

/** The first that matches counts. A GET or HEAD that none matches passes, and any other call is refused. */
const ROUTES: [string, Route][] = Object.entries<Route>({
  "GET /containers/json": listContainers,
  "GET /containers/*/json": async (...given) =>
    checkHealthIfDue(...given).then(() => inspectContainer(given[0], given[1])),
  "GET /containers/*/logs": readLogs,
  "GET /containers/*/healthcheck": onContainer("enter", "run the health check of"),
  "POST /containers/create": createContainer,
  "POST /containers/prune": pruneOwn,
  "POST /containers/*/start": starting((...given) => target(...given, "start", "start")),
  "POST /containers/*/restart": starting((...given) => target(...given, "change", "restart")),
  "POST /containers/*/stop": stopContainer,
  "POST /containers/*/kill": onContainer("change", "kill"),
  "POST /containers/*/pause": onContainer("change", "pause"),
  "POST /containers/*/unpause": onContainer("change", "unpause"),
  "POST /containers/*/rename": onContainer("change", "rename"),
  "POST /containers/*/update": onContainer("change", "update"),
  // buildx copies its settings into a builder before it starts it.
  "PUT /containers/*/archive": onContainer("start", "copy into"),
  "POST /containers/*/exec": onContainer("enter", "run a command in"),
  "POST /containers/*/resize": onContainer("enter", "resize the terminal of"),
  "POST /containers/*/attach": attach,
  "GET /containers/*/attach/ws": attach,
  "POST /containers/*/wait": waitForContainer,
  "DELETE /containers/*": removeContainer,
  "POST /exec/*/start": starting(execTarget),
  "POST /exec/*/resize": async (...given) => void (await execTarget(...given)),
  "POST /exec/*/remove": async (...given) => void (await execTarget(...given)),
  "GET /exec/*/json": inspectExec,
  "GET /events": followEvents,

  "POST /networks/create": createNetwork,
  "POST /networks/prune": pruneOwn,
  "POST /networks/*/connect": rewire("connect"),
  "POST /networks/*/disconnect": rewire("disconnect"),
  "DELETE /networks/*": removeNetwork,

  "POST /volumes/create": createVolume,
  "POST /volumes/prune": pruneOwn,
  "DELETE /volumes/*": removeVolume,

  "POST /build": build,
  "POST /commit": commit,
  "POST /images/create": pullOrImport,
  "POST /images/load": load,
  "POST /images/*/tag": tagImage,
  "POST /images/*/push": useImages,
  "GET /images/get": useImages,
  "GET /images/*/get": useImages,
  "GET /images/*/json": inspectImage,
  "GET /images/*/history": inspectImage,
  "DELETE /images/*": removeImage,
  // The run's images go when it ends, and the build cache is everybody's.
  "POST /images/prune": async () => ({ answer: { ImagesDeleted: [], SpaceReclaimed: 0 } }),
  "POST /build/prune": async () => ({ answer: { CachesDeleted: [], SpaceReclaimed: 0 } }),
  "POST /build/cancel": pass,
  "POST /session": pass,
  // buildkit.ts looks at the calls inside.
  "POST /grpc": pass,
  "POST /auth": pass,
});

const PATTERNS = ROUTES.map(
  ([pattern, route]) => [new RegExp(`^${pattern.replace("*", "(.+)")}$`, "s"), route] as const,
);

export async function admit(call: Call, setting: Setting): Promise<Passage> {
  await renameInUrl(call, setting);
  const line = `${call.method} ${call.path}`;
  const reads = ["GET", "HEAD", "OPTIONS"].includes(call.method);
  if (!reads && call.isLibpod && (await admitLibpod(call))) return {};
  if (!reads) await setting.owners.claimEngine();
  for (const [pattern, route] of PATTERNS) {
    const match = pattern.exec(line);
    if (match) return (await route(call, setting, match[1] ?? "")) ?? {};
  }
  if (reads) return {};
  throw new Refused(`pass on ${line}`, "it could change what is not this run's");
}

function onContainer(act: Act, verb: string): Route {
  return async (call, setting, name) => void (await target(call, setting, name, act, verb));
}

/** The call goes on with the full id, so that it cannot meet another container of that name. */
async function target(
  call: Call,
  { engine, owners }: Setting,
  name: string,
  act: Act,
  verb: string,
): Promise<Container> {
  const container = await engine.containers.inspect(encodeURIComponent(name));
  owners.require({ act, verb, thing: await owners.container(container) });
  call.path = `/containers/${container.Id}${call.path.slice(`/containers/${name}`.length)}`;
  return container;
}

/** What starts may dial a port that the command has just opened, and the command may dial one that it publishes. */
function starting(find: (...given: Parameters<Route>) => Promise<Container>): Route {
  return async (call, setting, name) => {
    await syncIn(setting, await find(call, setting, name));
    await setting.syncPorts();
    return { after: setting.syncPorts };
  };
}

async function stopContainer(call: Call, setting: Setting, name: string): Promise<Passage> {
  const container = await target(call, setting, name, "change", "stop");
  if (container.State.Running) setting.engine.podman?.events.expectStop(container.Id);
  return { after: syncOut(setting, container) };
}

async function attach(call: Call, setting: Setting, name: string): Promise<undefined> {
  // Over a WebSocket, older engines take input whether or not it was asked for.
  if (call.flag("stdin") || call.method === "GET") await target(call, setting, name, "enter", "send input to");
}

async function execTarget(_: Call, { engine, owners }: Setting, id: string): Promise<Container> {
  const { ContainerID } = await engine.api.json<{ ContainerID: string }>({
    path: `/exec/${encodeURIComponent(id)}/json`,
  });
  const container = await engine.containers.inspect(ContainerID);
  owners.require({ act: "enter", verb: "run a command in", thing: await owners.container(container) });
  return container;
}

/** Anonymous volumes have no labels: once their container is gone, only the record tells whose they are. */
async function removeContainer(call: Call, setting: Setting, name: string): Promise<undefined> {
  if (call.flag("link")) throw new Refused(`remove the link ${name}`, "it could change what is not this run's");
  const container = await target(call, setting, name, "change", "remove");
  const { Mounts, HostConfig } = container;
  const { engine, context } = setting;
  // Teardown has saved the logs by the time that its commands run.
  if (!context.ledger.record.begun) await keepLog(engine, context.place.scratch, container);
  const lenders = await Promise.allSettled(
    (HostConfig.VolumesFrom ?? []).map((it) => engine.containers.inspect(encodeURIComponent(it.split(":")[0] ?? ""))),
  );
  // What a container that is gone had lent cannot be told from this one's own.
  if (lenders.some(({ status }) => status === "rejected")) return;
  const named = [
    ...(HostConfig.Binds ?? []).map((bind) => bind.split(":")[0]),
    ...(HostConfig.Mounts ?? []).map(({ Source }) => Source),
    ...lenders.flatMap((it) => (it.status === "fulfilled" ? it.value.Mounts.map(({ Name }) => Name) : [])),
  ];
  const anonymous = Mounts.flatMap(({ Name }) => (Name && !named.includes(Name) ? [`${Name}\n`] : []));
  if (anonymous.length > 0) appendFileSync(orphansPath(context.place.scratch), anonymous.join(""));
}

/** Testcontainers would hand its containers to any reaper that it finds, and that one goes with its own run. */
async function listContainers(_: Call, setting: Setting): Promise<Passage> {
  const { owners } = setting;
  const isShown = (it: ContainerSummary): boolean => !it.Labels?.[RYUK_LABEL] || owners.ofContainer(it).is === "run";
  const edited = (all: ContainerSummary[]): string =>
    JSON.stringify(all.filter(isShown).map((it) => listedAsExited(setting, it)));
  return { edit: (text) => (text.includes(RYUK_LABEL) || hasSkipped(setting) ? edited(JSON.parse(text)) : text) };
}

/** The engine prunes only what has every label of the filter. */
async function pruneOwn(call: Call, setting: Setting): Promise<Passage | undefined> {
  const given: Record<string, string[] | Record<string, boolean>> = JSON.parse(call.query.get("filters") || "{}") ?? {};
  const filters = Object.fromEntries(
    Object.entries(given).map(([key, values]) => [key, Array.isArray(values) ? values : Object.keys(values)]),
  );
  if (setting.engine.podman && call.path === "/volumes/prune") return pruneVolumes(setting, filters);
  filters.label = [...(filters.label ?? []), commandLabel(setting.context.place.slot)];
  call.query.set("filters", JSON.stringify(filters));
  return undefined;
}

async function createNetwork(call: Call, { owners }: Setting): Promise<undefined> {
  const body = await call.json<{ Labels?: Labels; CheckDuplicate?: boolean }>("Labels", "CheckDuplicate");
  owners.require(...(await owners.membership(body.Labels)));
  // Older engines would make a second network of one name, and then neither can be found by it.
  Object.assign(body, { Labels: owners.label(body.Labels), CheckDuplicate: true });
}

function rewire(verb: "connect" | "disconnect"): Route {
  return async (call, setting, name) => {
    const { engine, owners } = setting;
    const body = await call.json<{ Container?: string; EndpointConfig?: object }>("Container", "EndpointConfig");
    const container = await engine.containers.inspect(
      encodeURIComponent(inCopy(setting.context, "containers", body.Container ?? "")),
    );
    const { Id } = await engine.networks.inspect(name);
    owners.require({ act: "change", verb, thing: await owners.container(container) });
    if (verb === "connect") owners.require(...(await networkNeeds(setting, { [Id]: body.EndpointConfig })));
    body.Container = container.Id;
    call.path = `/networks/${Id}/${verb}`;
    return undefined;
  };
}

async function removeNetwork(call: Call, { engine, owners, routers }: Setting, name: string): Promise<undefined> {
  const network = await engine.networks.inspect(name);
  owners.require({ act: "change", verb: "remove", thing: await owners.network(network) });
  await (await routers()).leave(network);
  call.path = `/networks/${network.Id}`;
}

async function createVolume(call: Call, setting: Setting): Promise<undefined> {
  const { owners } = setting;
  const body = await call.json<{ Name?: string; Labels?: Labels; DriverOpts?: Labels }>("Name", "Labels", "DriverOpts");
  body.Name &&= inCopy(setting.context, "volumes", body.Name);
  owners.require(...(await owners.membership(body.Labels)), ...(await deviceNeeds(setting, body.DriverOpts)));
  body.Labels = owners.label(body.Labels);
}

async function removeVolume(call: Call, { engine, owners }: Setting, name: string): Promise<Passage | undefined> {
  const inspecting = engine.volumes.inspect(name);
  const volume = await (call.flag("force") ? unlessMissing(inspecting) : inspecting);
  if (!volume) return { answer: null };
  owners.require({ act: "change", verb: "remove", thing: await owners.volume(volume) });
  return undefined;
}
