import { UsageError } from "../../errors.js";
import { endGroups, type Group, GroupFile, members } from "../../host/groups.js";
import { sharesProcessIds } from "../../ownership/owner.js";
import { groupsPath, holdsScratch, type OwnedResources } from "../../ownership/record.js";
import type { Platform } from "../platform.js";

/** This machine: the run's processes, and the ports that they dial. */
export const hostPlatform: Platform = {
  name: "host",
  listOwned: async (run) => members(ownedGroups(run)).map(({ pid }) => `process ${pid}`),
  release: async (run) => ({ remaining: (await endGroups(ownedGroups(run))).map((pid) => `process ${pid}`) }),
  async checkSettings({ TESTENV_HOST_NETWORK: means }) {
    const mistake = means && (await import("./network/index.js")).mistakeIn(means);
    if (mistake) throw new UsageError(mistake);
  },
  guard: async (context) => (await import("./network/index.js")).openNetworkGuard(context),
};

/** Process ids mean something only where the run was started. */
function ownedGroups(run: OwnedResources): Group[] {
  return holdsScratch(run) && sharesProcessIds(run.owner) ? new GroupFile(groupsPath(run.place.scratch)).read() : [];
}
