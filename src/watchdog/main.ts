import { rmdirSync, rmSync } from "node:fs";
import { poll } from "../host/poll.js";
import { Ledger, recordPath } from "../ownership/record.js";
import { release, releaseAfresh, releaseShared } from "../ownership/release.js";
import { runState } from "../ownership/sweep.js";
import { withConnections } from "../platforms/connections.js";
import { hostPlatform } from "../platforms/registry.js";

/** An engine that is paused or restarting comes back. After this, the next run sweeps. */
const RETRY = { pauseMs: (waitedMs: number) => 1000 + waitedMs / 10, timeoutMs: 30 * 60_000 };

/** Runs when the owner of the run in `scratch` has died, or a kept stack's lease has ended. Nobody reads its output. */
export async function main([scratch = "", ownerPid, evenIfKept]: string[]): Promise<void> {
  const ledger = Ledger.open(scratch);
  if (ledger === undefined) return removeUnrecorded(scratch);
  const { record } = ledger;
  if (String(record.owner.pid) !== ownerPid || (runState(record) === "kept" && !evenIfKept)) return;

  let remaining = await withConnections(process.env, async (connections) => {
    await hostPlatform.release(record, { connections });
    // Only the user's own commands can undo what a provisioner did beyond this machine and its platforms.
    const commands = record.started && import("../run/attach.js").then(({ tearDownOrphan }) => tearDownOrphan(ledger));
    await Promise.allSettled([commands, releaseShared(record, { connections, settleMs: 700 })]);
    return release(record, { connections });
  });
  for await (const _ of poll(RETRY)) {
    // A sweep may have got there first, and the slot be another run's by now.
    if (remaining.length === 0 || Ledger.open(scratch)?.record.owner.pid !== record.owner.pid) return;
    remaining = await releaseAfresh(record);
  }
}

/** The owner died between making the folder and writing the record, or while removing the two. */
function removeUnrecorded(scratch: string): void {
  rmSync(`${recordPath(scratch)}.new`, { force: true });
  rmdirSync(scratch);
}
