import type { ContainerSnapshot, Incident, Snapshot } from "./snapshot.js";

/** The container events that can mean damage, or explain it. Attaching and reading are not among them. */
export const CONTAINER_ACTIONS = new Set([
  "destroy",
  "kill",
  "stop",
  "die",
  "start",
  "restart",
  "pause",
  "unpause",
  "rename",
  "update",
  "extract-to-dir",
  "oom",
  "health_status: unhealthy",
]);

/** The exit code after SIGKILL. */
const KILLED = "137";

/** Everything that was done to the live stack between two snapshots, in words. Incidents show what was undone. */
export function findDamage(before: Snapshot, after: Snapshot, incidents: Incident[]): string[] {
  const damage: string[] = [];
  for (const was of before.containers) {
    const change = containerDamage(was, before, after, incidentsOf(was, incidents));
    if (change) damage.push(`container ${was.name} ${change}`);
  }
  for (const { id, name } of before.networks) {
    const now = after.networks.find((network) => network.name === name);
    if (after.networks.some((network) => network.id === id)) continue;
    damage.push(`network ${name} was ${now ? "replaced" : "removed"}`);
  }
  for (const { name, createdAt } of before.volumes) {
    const now = after.volumes.find((volume) => volume.name === name);
    const destroyed = incidents.some(({ kind, id }) => kind === "volume" && id === name);
    if (!now || destroyed || now.createdAt !== createdAt)
      damage.push(`volume ${name} was ${now ? "replaced" : "removed"}`);
  }
  for (const [tag, image] of Object.entries(before.tags)) {
    const change = tagDamage(tag, image, after.tags[tag], incidents);
    if (change) damage.push(`image tag ${tag} ${change}`);
  }
  return damage;
}

/** The containers that exited, or came back, with nothing done to them. */
export function findOwnExits(before: Snapshot, after: Snapshot, incidents: Incident[]): string[] {
  const exited = before.containers.filter((was) => {
    const [now, own] = [after.containers.find(({ id }) => id === was.id), incidentsOf(was, incidents)];
    return now && hasCycled(was, now, own) && !containerDamage(was, before, after, own);
  });
  return exited.map(({ name }) => name).sort();
}

function incidentsOf(container: ContainerSnapshot, incidents: Incident[]): Incident[] {
  return incidents.filter(({ kind, id }) => kind === "container" && id === container.id);
}

function containerDamage(
  was: ContainerSnapshot,
  before: Snapshot,
  after: Snapshot,
  incidents: Incident[],
): string | undefined {
  const now = after.containers.find(({ id }) => id === was.id);
  if (!now) return after.containers.some(({ name }) => name === was.name) ? "was replaced" : "was removed";
  const saw = (...actions: string[]): boolean => incidents.some(({ action }) => actions.includes(action));
  if (saw("pause", "unpause") || (now.status === "paused") !== (was.status === "paused")) {
    return was.status === "paused" ? "was unpaused" : "was paused";
  }
  if (saw("rename") || now.name !== was.name) return "was renamed";
  if (saw("update")) return "had its limits or restart policy changed";
  if (saw("extract-to-dir")) return "had files copied into it";

  if (!hasCycled(was, now, incidents)) return rewiring(was, now, incidents, []);
  // A container leaves and joins its own networks as it exits and starts.
  const ownNetworks = Object.keys(was.endpoints).filter((name) => name in now.endpoints);
  return interference(was, now, before, incidents) ?? rewiring(was, now, incidents, ownNetworks);
}

function hasCycled(was: ContainerSnapshot, now: ContainerSnapshot, incidents: Incident[]): boolean {
  return (
    incidents.some(({ action }) => action === "die" || action === "start") ||
    now.status === "restarting" ||
    now.status !== was.status ||
    now.detail?.startedAt !== was.detail?.startedAt ||
    now.detail?.restarts !== was.detail?.restarts
  );
}

/** What was done to a container that exited or started, unless that was the live stack's own doing. */
function interference(
  was: ContainerSnapshot,
  now: ContainerSnapshot,
  stack: Snapshot,
  incidents: Incident[],
): string | undefined {
  const about = (action: string): (string | undefined)[] =>
    incidents.filter((it) => it.action === action).map((it) => it.about);
  const saw = (...actions: string[]): boolean => actions.some((action) => about(action).length > 0);
  const isUp = ({ status }: ContainerSnapshot): boolean => status === "running" || status === "restarting";
  if (!isUp(was)) return "was started";
  const deed = isUp(now) ? "was restarted" : "was stopped";
  if (saw("kill", "stop", "restart")) {
    const unhealthy = was.detail?.unhealthy || saw("health_status: unhealthy");
    const healed = unhealthy && saw("restart") && isUp(now) && stack.containers.some((it) => it.controlsEngine);
    return healed ? undefined : deed;
  }
  const commands = about("exec");
  if (commands.some((digest) => digest !== was.detail?.healthCheck)) return "exited just after a command was run in it";
  if (about("die").includes(KILLED) && !saw("oom") && commands.length === 0) return "was killed by a signal";
  // Starting it by hand sets the count back to 0.
  const byPolicy = Boolean(now.detail?.restarts);
  if (isUp(now)) return byPolicy ? undefined : deed;
  if (!saw("die") || (saw("start") && !byPolicy)) return deed;
  // A job comes to its end. A server that is left down is too grave to pass, whoever caused it.
  return was.listens ? `exited with code ${about("die").at(-1)} and stayed down` : undefined;
}

function rewiring(
  was: ContainerSnapshot,
  now: ContainerSnapshot,
  incidents: Incident[],
  excused: string[],
): string | undefined {
  const networks = [
    ...incidents.flatMap(({ action, about }) => (action.endsWith("connect") && about ? [about] : [])),
    ...Object.keys({ ...was.endpoints, ...now.endpoints }).filter(
      (name) => was.endpoints[name] !== now.endpoints[name],
    ),
  ].filter((name) => !excused.includes(name));
  return networks.length > 0 ? `was rewired (network ${[...new Set(networks)].join(", ")})` : undefined;
}

function tagDamage(tag: string, was: string, now: string | undefined, incidents: Incident[]): string | undefined {
  if (now !== was) return now ? "was moved to another image" : "was removed";
  const images = incidents.filter(({ kind }) => kind === "image");
  if (images.some(({ id, about }) => about === tag && id !== was)) return "was moved to another image and back";
  // An untag event does not say which tag went, and a run's own tag may name the same image.
  const untagged = images.findIndex(({ id, action }) => action === "untag" && id === was);
  const retagged = images.findLastIndex(({ about }) => about === tag);
  return untagged >= 0 && retagged > untagged ? "was removed and put back" : undefined;
}
