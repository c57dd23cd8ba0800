import { readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { RunInfo } from "../context.js";
import { poll } from "../host/poll.js";
import { ownerState, thisOwner } from "../ownership/owner.js";

/** Has a run's processes take turns at one kind of work. The link names its holder, and is made in one step. */
export async function lock({ place, signal }: RunInfo, work: "reset" | "update"): Promise<() => void> {
  const path = join(place.scratch, `${work}.lock`);
  const unlock = (): void => rmSync(path, { force: true });
  for await (const _ of poll({ pauseMs: 25, signal })) {
    try {
      symlinkSync(JSON.stringify(thisOwner()), path);
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
    try {
      if (ownerState(JSON.parse(readlinkSync(path))) === "gone") unlock();
    } catch {
      // Its holder has just let go.
    }
  }
  return unlock;
}
