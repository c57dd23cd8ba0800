import { dirname } from "node:path";
import { bundledFile } from "../host/bundle.js";
import { watchdogCommand } from "../ownership/watchdog.js";
import { claimedPlatforms, hostPlatform } from "../platforms/registry.js";
import { keepSecrets } from "./known-secrets.js";
import { saveLogs } from "./logs.js";
import { teardown } from "./phases/index.js";
import type { Session } from "./session.js";

const DEFAULT_KEEP_MINUTES = 8 * 60;

/** With `keep`, a stack on which something did not pass stays. */
export async function tearDownOrKeep(session: Session): Promise<void> {
  const { context, options, phases, stack } = session;
  if (!options.keep || !phases.failed || stack === undefined || context.signal.aborted) return teardown(session);
  await saveLogs(context, stack).catch(() => {});
  await leaveUp(session);
}

/** In place of teardown: the stack outlives this process, until `down` or the end of its lease. */
export async function leaveUp(session: Session): Promise<void> {
  const { context, options, phases } = session;
  await (await import("./stale.js")).noteSources(session);
  const { ledger, place, programs, guards } = context;
  const leavesPrograms =
    guards.started.guarded > 0 && (await hostPlatform.listOwned(ledger.record, context.connections)).length > 0;
  const seconds = Math.ceil((options.keepMinutes ?? DEFAULT_KEEP_MINUTES) * 60);
  const lease = { kept: true, expiresAt: new Date(Date.now() + seconds * 1000).toISOString() };
  for (const platform of claimedPlatforms(ledger.record)) await platform.keep(context, lease);
  // One of the run's own groups, so `down` ends it. Should it die, the next run finds the lease expired.
  const args = ["-c", `sleep ${seconds}; exec "$@"`, "testenv-lease", ...watchdogCommand(place.scratch)];
  const env = { ...context.environment(), TMPDIR: dirname(place.scratch) };
  await programs.start({ file: "sh", args, env, cwd: "/" }, "ignore");
  keepSecrets(context, options.env ?? process.env);
  programs.outliveUs();
  ledger.update((record) => Object.assign(record, lease));
  if (leavesPrograms) {
    await guards.close();
    const serve = [bundledFile("index.js"), "__guards", place.scratch, guards.socketName];
    await programs.start({ file: process.execPath, args: serve, env, cwd: "/" }, "ignore");
  }
  phases.skip("teardown", `the stack is kept until ${lease.expiresAt}`);
}
