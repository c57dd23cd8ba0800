import { UsageError } from "../../errors.js";
import { checkManifest } from "../../manifest/load.js";
import { reachPlatforms, type Sweep, sweep } from "../../ownership/sweep.js";
import { withConnections } from "../../platforms/connections.js";
import { counted } from "../../result/counted.js";
import { checkSlot } from "../../run/paths.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command<{ yes?: boolean; checkpoints?: boolean }> = async ([slot], flags) => {
  const { yes = false, json } = flags;
  if (flags.checkpoints && slot !== undefined)
    throw new UsageError("checkpoints belong to no slot: leave one of the two out");
  if (flags.checkpoints) return sweepCheckpoints(json);
  const { unseen, ...found } = await withConnections(process.env, async (connections) => {
    const { platforms, unseen: reasons } = await reachPlatforms(connections, checkManifest().loaded);
    const swept = await sweep(platforms, connections, { slot: slot && checkSlot(slot), remove: yes });
    return { ...swept, unseen: reasons.join("; ") || undefined };
  });
  if (json) printJson({ ...found, removed: yes, error: unseen });
  else process.stdout.write(describe(found, yes));
  if (unseen !== undefined) console.error(`error: only this machine's processes and folders were looked at: ${unseen}`);
  if (unseen !== undefined || found.runs.some(({ remaining }) => remaining?.length)) return EXIT.error;
  return slot !== undefined && found.spared.length > 0 ? EXIT.fail : EXIT.pass;
};

async function sweepCheckpoints(json: boolean | undefined): Promise<number> {
  const { checkpointsFolder, emptyStore, listCheckpoints } = await import(
    "../../providers/compose/checkpoint/store.js"
  );
  const folder = checkpointsFolder(process.env);
  const checkpoints = listCheckpoints(folder).map(({ key, repo, savedAt, bytes }) => ({ key, repo, savedAt, bytes }));
  await emptyStore(folder);
  const [{ pruneUnpacked }, { engineOf }] = await Promise.all([
    import("../../providers/compose/checkpoint/overlay.js"),
    import("../../platforms/docker/connection.js"),
  ]);
  // Without an engine, its unpacked copies go when it next unpacks one.
  await withConnections(process.env, async (connections) => pruneUnpacked(await engineOf({ connections }))).catch(
    () => {},
  );
  const megabytes = Math.ceil(checkpoints.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
  if (json) printJson({ folder, checkpoints, removed: true });
  else process.stdout.write(`Removed ${counted(checkpoints.length, "checkpoint")} (${megabytes} MB) from ${folder}.\n`);
  return EXIT.pass;
}

const REASONS = {
  alive: "its owner is running",
  kept: "it is kept",
  unknown: "its owner cannot be seen from here, and its lease still runs",
  dead: "its owner is gone",
  expired: "its lease has expired",
  unmarked: "it has no marker to tell whether its owner lives",
};

function describe({ runs, spared }: Sweep, removed: boolean): string {
  const lines = runs.flatMap(({ slot, state, things, remaining = [] }) => [
    `${slot}: ${REASONS[state]}`,
    ...things.map((thing) => `  ${thing}`),
    ...remaining.map((thing) => `  could not remove ${thing}`),
  ]);
  lines.push(...spared.map(({ slot, state }) => `${slot} is left alone: ${REASONS[state]}`));
  if (runs.length === 0) lines.push("Nothing to remove.");
  else if (!removed) lines.push("Add --yes to remove it.");
  else if (runs.every(({ remaining }) => remaining?.length === 0)) lines.push("Removed.");
  return `${lines.join("\n")}\n`;
}
