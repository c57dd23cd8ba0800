import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RunContext } from "../context.js";
import { bundledFile } from "../host/bundle.js";
import { eventually } from "../host/poll.js";
import { watchdogCommand } from "../ownership/watchdog.js";
import { claimedPlatforms, hostPlatform } from "../platforms/registry.js";
import { keepSecrets } from "./known-secrets.js";
import { saveLogs } from "./logs.js";
import { teardown } from "./phases/index.js";
import type { Session } from "./session.js";

const DEFAULT_KEEP_MINUTES = 8 * 60;
const HAND_OVER_MS = 30_000;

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
  await (await import("./kept/first-snapshot.js")).takeSnapshot(session);
  const { ledger, programs, guards } = context;
  const leavesPrograms =
    guards.started.guarded > 0 && (await hostPlatform.listOwned(ledger.record, context.connections)).length > 0;
  keepSecrets(context, options.env ?? process.env);
  await keepFor(context, options.keepMinutes ?? DEFAULT_KEEP_MINUTES);
  programs.outliveUs();
  if (leavesPrograms) await handOverGuards(session);
  phases.skip("teardown", `the stack is kept until ${ledger.record.expiresAt}`);
}

/** For a second `up`. Only `--keep-for` makes a lease shorter. */
export async function renewLease({ context, options: { keepMinutes } }: Session): Promise<void> {
  const leftMinutes = (Date.parse(context.ledger.record.expiresAt) - Date.now()) / 60_000;
  await keepFor(context, keepMinutes ?? Math.max(leftMinutes, DEFAULT_KEEP_MINUTES));
}

/** Waits for the process that takes over, or what the user does next would find the guards' ports closed. */
async function handOverGuards({ context }: Session): Promise<void> {
  const { guards, place, signal } = context;
  const serving = join(place.scratch, "guards.serving");
  await guards.close();
  await startDetached(context, process.execPath, [
    bundledFile("index.js"),
    "__guards",
    place.scratch,
    guards.socketName,
    serving,
  ]);
  await eventually(() => signal.aborted || existsSync(serving), { pauseMs: 10, timeoutMs: HAND_OVER_MS });
  rmSync(serving, { force: true });
}

async function keepFor(context: RunContext, minutes: number): Promise<void> {
  const { ledger } = context;
  const seconds = Math.ceil(minutes * 60);
  const lease = { kept: true, expiresAt: new Date(Date.now() + seconds * 1000).toISOString() };
  for (const platform of claimedPlatforms(ledger.record)) await platform.keep(context, lease);
  // One of the run's own groups, so `down` ends it. Should it die, the next run finds the lease expired.
  const { place, owner } = ledger.record;
  const expire = watchdogCommand(place.scratch, owner.pid);
  await startDetached(context, "sh", ["-c", `sleep ${seconds}; exec "$@"`, "testenv-lease", ...expire]);
  ledger.update((record) => Object.assign(record, lease));
}

async function startDetached(
  { programs, place, environment }: RunContext,
  file: string,
  args: string[],
): Promise<void> {
  await programs.start({ file, args, env: { ...environment(), TMPDIR: dirname(place.scratch) }, cwd: "/" }, "ignore");
}
