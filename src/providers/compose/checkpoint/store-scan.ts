import { basename, posix } from "node:path";
import { eventually } from "../../../host/poll.js";
import { SERVER_MARKERS } from "../../../isolation/binds/file-types.js";
import { within } from "../../../isolation/paths.js";
import { hasHealthCheck } from "../../../platforms/docker/containers/conditions.js";
import type { Inside } from "../../../platforms/docker/containers/inside.js";
import { networkOf } from "../../../platforms/docker/containers/network.js";
import { isRunning, serviceOf } from "../../../platforms/docker/containers/project.js";
import type { Watch } from "../../../platforms/docker/containers/watch.js";
import type { DataAccess } from "../../../platforms/docker/data/archives.js";
import type { DataPlace } from "../../../platforms/docker/data/places.js";
import { isRedis, lookAtServer, redisClient } from "../../../platforms/docker/data/redis.js";
import type { Container } from "../../../platforms/docker/engine/container-types.js";
import { isLoopback } from "../../../platforms/host/network/listeners.js";
import { digestOfFiles, type FileServer, keepsAllInFiles } from "./file-servers.js";
import type { Reached } from "./one-shot-tracker.js";
import { plainName } from "./places.js";
import type { SavePoint } from "./save-point.js";
import type { SavedPlaces } from "./saved-places.js";
import type { Description } from "./store.js";

/** A database has its marker near the top of its folder. */
const SEARCHED_ENTRIES = 500;
const LONGEST_LAST_REQUEST_MS = 10_000;

/** The stack as it stands when its one-shots have ended. */
export interface StackState extends Reached {
  savePoint: SavePoint;
  watch: Watch;
  places: SavedPlaces;
  data: DataAccess;
}

/** Where the one-shots' work is. */
export interface StoreScan {
  /** Servers that write all that they hold to their places when they stop. */
  databases: Container[];
  /** Those of them that have nothing to write, each with a digest of its files. */
  fileServers: (FileServer & { digest: string })[];
  /** Redis servers that have just done so unstopped. `dump` is a file that lies in no place. */
  flushed: { container: Container; dump?: string }[];
  earlier: Description["earlier"];
  /** By service, why it must run after the checkpoint. With any, this launch cannot be saved. */
  exclusions: Record<string, string>;
}

/** Stops nothing and loses nothing, so the launch can go on whatever it finds. */
export async function scanStores(state: StackState): Promise<StoreScan> {
  const { savePoint, watch, servers, places, neighbours, callers, startsMs } = state;
  const { mounted } = places;
  const found: StoreScan = { databases: [], fileServers: [], flushed: [], earlier: {}, exclusions: {} };
  const unaffected: Container[] = [];
  const caches = new Set<Container>();
  const blame = (services: string[], why: string): void => {
    for (const service of services) found.exclusions[service] ??= why;
  };

  const judge = async (container: Container): Promise<void> => {
    const name = serviceOf(container);
    if (!isRunning(container)) return blame([name], "ends by itself, and is not in await_ready.jobs");
    const [seen, holdsDatabase] = await Promise.all([
      lookAtServer(watch.engine, container, watch.signal),
      hasDatabase(state, name),
      neighbours.look(container),
    ]);
    const clients = callers.get(container.Id) ?? [];
    if (seen?.holdsClosed && clients.length > 0 && !(await finishesRequests(watch, container)))
      return blame(clients, `left ${name} at work on a request`);
    if (seen)
      found.earlier[plainName(container, watch.project)] = { program: seen.program, listening: [...seen.ports] };
    if (seen && isRedis(seen.program)) caches.add(container);
    const sharers = mounted.own.filter(({ writers }) => writers.includes(name)).flatMap(({ writers }) => writers);
    const bySocket = seen?.unixSocket === false ? [] : savePoint.oneShots.filter((it) => sharers.includes(it));
    const talkers = [...clients, ...bySocket];
    const server = { container, places: places.wholeOf([name]) };
    const partners = savePoint.oneShots.filter((it) => talkers.includes(it) || sharers.includes(it));
    const sinceMs = Math.min(...partners.map((it) => startsMs.get(it) ?? 0));
    if (seen && caches.has(container) && talkers.length > 0) {
      const flushed = await flushRedis(state, container, seen);
      if ("why" in flushed) blame(talkers, `talks to ${name}, which ${flushed.why}`);
      else found.flushed.push({ container, ...flushed });
    } else if (holdsDatabase && !caches.has(container)) {
      if (seen?.first === "script")
        blame([name], "runs under a shell, and so cannot be stopped cleanly; start it with exec");
      found.databases.push(container);
    } else if (seen && partners.length > 0 && (await keepsAllInFiles(watch.engine, server, seen, sinceMs))) {
      found.databases.push(container);
      found.fileServers.push({ ...server, digest: await digestOfFiles(state.data, server) });
    } else if (talkers.length > 0) {
      const bind = mounted.own.find((it) => it.writers.includes(name) && !places.whole.includes(it));
      const hint = bind ? ` (if it is in ${bind.name}, make that bind \`empty\` under launch.compose.binds)` : "";
      blame(talkers, `talks to ${name}, which keeps no database in a volume${hint}`);
    } else if (!hasHealthCheck(container) && seen?.ports.size === 0) {
      blame([name], "neither listens nor has a health check, and may still be at work");
    } else unaffected.push(container);
  };
  await Promise.all(servers.map(judge));

  const stores = [...found.databases, ...found.flushed.map(({ container }) => container)];
  const saved = [...savePoint.oneShots, ...stores.map(serviceOf)];
  const isSaved = ({ writers }: DataPlace): boolean => writers.some((it) => saved.includes(it));
  // It would do its start-up work once more after a restore, and would now lose its connections.
  for (const container of unaffected) {
    const name = serviceOf(container);
    const store = stores.find((it) => neighbours.haveMet(container, it));
    const place = mounted.own.find((it) => isSaved(it) && it.writers.includes(name));
    if (store) blame([name], `talks to ${serviceOf(store)}`);
    else if (place) blame([name], `may write to ${place.name}`);
  }
  for (const [kind, why] of [
    ["shared", "is not the run's own"],
    ["volatile", "is in memory"],
  ] as const) {
    for (const { name, writers } of mounted[kind].filter(isSaved)) blame(writers, `may write to ${name}, which ${why}`);
  }
  for (const container of saved.length === 0 ? servers : []) {
    blame(
      [serviceOf(container)],
      caches.has(container) ? "is saved only with a one-shot that fills it" : "keeps no database in a volume",
    );
  }
  return found;
}

/** A one-shot may end without waiting for its answer. Until the server closes that connection too, a stop could cut it short. */
function finishesRequests({ engine, signal }: Watch, server: Container): Promise<boolean> {
  const hasFinished = async (): Promise<boolean> => {
    const { connections = [], addresses = [] } = (await networkOf(engine, server)) ?? {};
    const isOwn = (address: string): boolean => isLoopback(address) || addresses.includes(address);
    return !connections.some(({ state, isOutgoing, remote }) => state === "dead" && !isOutgoing && !isOwn(remote));
  };
  return eventually(hasFinished, { pauseMs: 50, timeoutMs: LONGEST_LAST_REQUEST_MS, signal });
}

async function hasDatabase({ places, data }: StackState, service: string): Promise<boolean> {
  for (const place of places.wholeOf([service])) {
    let seen = 0;
    for await (const { path } of data.entries(place)) {
      if (SERVER_MARKERS.test(basename(path))) return true;
      if (++seen > SEARCHED_ENTRIES) break;
    }
  }
  return false;
}

/** Redis loads a dump at its start even if it is set to write none. */
async function flushRedis(
  { watch: { engine, signal } }: StackState,
  container: Container,
  inside: Inside,
): Promise<{ dump?: string } | { why: string }> {
  const ask = redisClient(engine, container, inside, signal);
  const said = await ask("INFO all", "CONFIG GET dir", "CONFIG GET dbfilename", "SAVE");
  const [, folder, file] = /^dir\n(.+)\ndbfilename\n(.+)\nOK$/m.exec(said) ?? [];
  if (/^NOAUTH /m.test(said)) return { why: "has a password that testenv cannot find" };
  if (folder === undefined || file === undefined) return { why: "did not write a dump when asked" };
  if (/^db\d+:keys=\d+,expires=[1-9]/m.test(said)) return { why: "has keys that expire" };
  if (/^cmdstat_(acl|config\|set|module|replicaof|slaveof)|^cluster_enabled:1|^role:slave/m.test(said))
    return { why: "has settings that no dump holds" };
  const mounts = [
    ...container.Mounts.map(({ Destination, Type }) => ({ path: Destination, lasts: Type !== "tmpfs" })),
    ...Object.keys(container.HostConfig.Tmpfs ?? {}).map((path) => ({ path, lasts: false })),
  ];
  const [mount] = mounts.filter(({ path }) => within(folder, path)).sort((a, b) => b.path.length - a.path.length);
  if (mount?.lasts) return {};
  return mount || said.includes("aof_enabled:1")
    ? { why: "keeps its data in no volume" }
    : { dump: posix.join(folder, file) };
}
