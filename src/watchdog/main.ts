import { rmdirSync, rmSync } from "node:fs";
import { Ledger, recordPath } from "../ownership/record.js";
import { release, releaseShared } from "../ownership/release.js";
import { runState } from "../ownership/sweep.js";
import { withConnections } from "../platforms/connections.js";
import { hostPlatform } from "../platforms/registry.js";

/** Runs when the owner of the run in `scratch` has died, or a kept stack's lease has ended. Nobody reads its output. */
export async function main([scratch = "", ownerPid]: string[]): Promise<void> {
  const ledger = Ledger.open(scratch);
  if (ledger === undefined) return removeUnrecorded(scratch);
  const { record } = ledger;
  if (String(record.owner.pid) !== ownerPid || runState(record) === "kept") return;

  await withConnections(process.env, async (connections) => {
    await hostPlatform.release(record, { connections });
    // Only the user's own commands can undo what a provisioner did beyond this machine and its platforms.
    const commands = record.started && import("../run/attach.js").then(({ tearDownOrphan }) => tearDownOrphan(ledger));
    await Promise.allSettled([commands, releaseShared(record, { connections, settleMs: 700 })]);
    await release(record, { connections });
  });
}

/** The owner died between making the folder and writing the record, or while removing the two. */
function removeUnrecorded(scratch: string): void {
  rmSync(`${recordPath(scratch)}.new`, { force: true });
  rmdirSync(scratch);
}
