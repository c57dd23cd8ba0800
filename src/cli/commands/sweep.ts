import { checkManifest } from "../../manifest/load.js";
import { reachPlatforms, type Sweep, sweep } from "../../ownership/sweep.js";
import { withConnections } from "../../platforms/connections.js";
import { checkSlot } from "../../run/paths.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command<{ yes?: boolean }> = async ([slot], { yes = false, json }) => {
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
