import { couldNotTell, fail, listed, pass } from "../../../checks/finding.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import { liveClues } from "../live/find.js";
import { describeClues } from "../live/projects.js";
import type { Watched } from "../live/watch.js";
import type { DockerCheckContext } from "./containers.js";

export async function liveStackUnmodified(check: DockerCheckContext): Promise<Finding> {
  const watch = check.watch();
  const { damage, ownExits, doubts } = await watch.review(check.context);
  const { watched } = watch;
  const stack = `live project ${watched.projects.join(", ")}`;
  if (damage.length > 0) return fail(`in ${stack}: ${listed(damage, "; ")}`);
  if (watch.lost)
    return couldNotTell(`the engine's events were lost, so undone damage would go unseen: ${watch.lost.message}`);
  if (doubts.length > 0) return couldNotTell(`in ${stack}: ${listed(doubts, "; ")}`);
  if (isMissing(check)) return couldNotTell(`live.required is set, and ${noLiveStack(check)}`);
  if (watched.projects.length === 0) return pass(noLiveStack(check));
  const how = watch.resumed ? "by snapshots, and by events while testenv was running" : "by events and snapshots";
  const { ignore = [] } = check.context.loaded.manifest.live ?? {};
  const parts = [
    `in ${stack}, no container, network or volume was removed or changed: watched ${inventory(watched)} ${how}, but not the data in them`,
    ...(ownExits.length > 0 ? [`exited or restarted on its own: ${listed(ownExits)}`] : []),
    ...(ignore.length > 0 ? [`not watched: ${listed(ignore)} (live.ignore)`] : []),
  ];
  return pass(parts.join("; "));
}

/** The manifest requires a live stack, and not one of its containers was there. */
export function isMissing({ context, watch }: DockerCheckContext): boolean {
  if (!context.loaded.manifest.live?.required) return false;
  const { first, watched } = watch();
  return !first.containers.some(({ project }) => watched.projects.includes(project));
}

export function noLiveStack({ context }: DockerCheckContext): string {
  return `found no live stack: the engine has no container of a ${describeClues(liveClues(context))}`;
}

function inventory({ containers, networks, volumes, tags }: Watched): string {
  return [
    counted(containers.length, "container"),
    counted(networks.length, "network"),
    `${counted(volumes.length, "volume")} and ${counted(Object.keys(tags).length, "image tag")}`,
  ].join(", ");
}
