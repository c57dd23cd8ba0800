import type { ContainerShot, Incident, Snapshot } from "./snapshot.js";

/** The container events that can mean damage. Execs, health checks, attaching and reading are not among them. */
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
]);

const LOOPING_RESTARTS = 3;

/** Everything that happened to the live stack between two snapshots, in words. Incidents show what was undone. */
export function findDamage(before: Snapshot, after: Snapshot, incidents: Incident[]): string[] {
  const damage: string[] = [];
  for (const was of before.containers.filter((container) => !isCrashLooping(container))) {
    const own = incidents.filter(({ kind, id }) => kind === "container" && id === was.id);
    const change = containerDamage(was, after, own);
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

export function isCrashLooping({ status, detail }: ContainerShot): boolean {
  return status === "restarting" || (detail?.recentRestarts ?? 0) >= LOOPING_RESTARTS;
}

function containerDamage(was: ContainerShot, after: Snapshot, incidents: Incident[]): string | undefined {
  const now = after.containers.find(({ id }) => id === was.id);
  if (!now) return after.containers.some(({ name }) => name === was.name) ? "was replaced" : "was removed";
  const saw = (...actions: string[]): boolean => incidents.some(({ action }) => actions.includes(action));
  if (saw("pause", "unpause") || (now.status === "paused") !== (was.status === "paused")) {
    return was.status === "paused" ? "was unpaused" : "was paused";
  }
  if (saw("rename") || now.name !== was.name) return "was renamed";
  if (saw("update")) return "had its limits or restart policy changed";
  if (saw("extract-to-dir")) return "had files copied into it";

  const cycled = saw("die", "start") || now.status !== was.status || now.detail?.startedAt !== was.detail?.startedAt;
  if (!cycled) return rewiring(was, now, incidents);
  if (!saw("kill", "stop", "restart") && didItItself(was, incidents)) return undefined;
  if (was.status !== "running") return "was started";
  return now.status === "running" ? "was restarted" : "was stopped";
}

/** It had just crashed before the run and did so again, or it is a job that was under way and came to its end. */
function didItItself(was: ContainerShot, incidents: Incident[]): boolean {
  if (was.detail?.recentRestarts) return true;
  const life = incidents.filter(({ action }) => action === "die" || action === "start");
  return !was.listens && life.length === 1 && life[0]?.about === "0";
}

function rewiring(was: ContainerShot, now: ContainerShot, incidents: Incident[]): string | undefined {
  const networks = new Set([
    ...incidents.flatMap(({ action, about }) => (action.endsWith("connect") && about ? [about] : [])),
    ...Object.keys({ ...was.endpoints, ...now.endpoints }).filter(
      (name) => was.endpoints[name] !== now.endpoints[name],
    ),
  ]);
  return networks.size > 0 ? `was rewired (network ${[...networks].join(", ")})` : undefined;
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
