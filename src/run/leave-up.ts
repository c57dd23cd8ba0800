import { dirname } from "node:path";
import { bundledFile } from "../host/bundle.js";
import { members } from "../host/groups.js";
import { watchdogCommand } from "../ownership/watchdog.js";
import { mark } from "../platforms/docker/marker.js";
import { ownedGroups } from "../platforms/docker/owned.js";
import type { Session } from "./session.js";

const DEFAULT_KEEP_MINUTES = 8 * 60;

/** In place of teardown: the stack outlives this process, until `down` or the end of its lease. */
export async function keep({ context, options, phases }: Session): Promise<void> {
  const { ledger, place, programs, guards } = context;
  const leavesPrograms = guards.started.guarded > 0 && members(ownedGroups(ledger.record)).length > 0;
  const seconds = Math.ceil((options.keepMinutes ?? DEFAULT_KEEP_MINUTES) * 60);
  const lease = { kept: true, expiresAt: new Date(Date.now() + seconds * 1000).toISOString() };
  if (ledger.record.docker) await mark(await context.engine(), { ...ledger.record, ...lease }, place.project, ".kept");
  // One of the run's own groups, so `down` ends it. Should it die, the next run finds the lease expired.
  const args = ["-c", `sleep ${seconds}; exec "$@"`, "testenv-lease", ...watchdogCommand(place.scratch)];
  const env = { ...context.environment(), TMPDIR: dirname(place.scratch) };
  await programs.start({ file: "sh", args, env, cwd: "/" }, "ignore");
  programs.outliveUs();
  ledger.update((record) => Object.assign(record, lease));
  if (leavesPrograms) {
    await guards.close();
    const serve = [bundledFile("index.js"), "__guards", place.scratch, guards.socketName];
    await programs.start({ file: process.execPath, args: serve, env, cwd: "/" }, "ignore");
  }
  phases.skip("teardown", `the stack is kept until ${lease.expiresAt}`);
}
