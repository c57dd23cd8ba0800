import { existsSync, mkdirSync, statSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import { connectionManifest } from "../../actions/kinds/mcp/connections.js";
import { emitPath } from "../../actions/kinds/mcp/servers.js";
import type { PlatformContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { stampOf } from "../../host/files.js";
import { SCRATCH_PREFIX } from "../../ownership/record.js";
import { putBack, replace, reserve } from "../../ownership/replaced-file.js";
import type { PhaseRun } from "./task.js";

const AT_EMIT = ["phases", "connection", "emit"];

/** Before the launch, so that no other run's file is taken for one that the launch wrote. */
export async function reserveEmitted({ session, context }: PhaseRun): Promise<void> {
  let path: string | undefined;
  try {
    path = emitPath(context);
  } catch {
    // It names a port that only the launch will give.
  }
  if (path === undefined || !existsSync(dirname(path))) return;
  await session.sweeping;
  // A dead run of this slot may have left its own.
  putBack(path, context.place.scratch);
  hold(context, path);
  session.emitStamp = writingOf(path);
}

/** Writes the connection manifest, unless the launch or a step did. Release puts back what was there. */
export async function emitConnection({ session, context, caller }: PhaseRun): Promise<void> {
  const path = emitPath(context);
  if (path === undefined) return;
  hold(context, path);
  const stamp = writingOf(path);
  if (stamp === undefined || stamp === session.emitStamp)
    replace(path, context.place.scratch, `${JSON.stringify(await connectionManifest(caller), undefined, 2)}\n`);
  session.facts.emitted = path;
  context.ledger.update((record) => Object.assign(record, { emitted: path }));
}

/** Release would do it too, but could tell nobody. */
export async function restoreEmitted({ context }: PhaseRun): Promise<void> {
  const { emitted } = context.ledger.record;
  const beside = emitted && putBack(emitted, context.place.scratch);
  if (beside) context.journal.warn(`${emitted} was changed during the run and stays. What it replaced is in ${beside}`);
}

function hold({ ledger, place, loaded }: PlatformContext, path: string): void {
  if (loaded.sources.has(relative(loaded.src, path)))
    throw new Failure("connection.emit names the manifest itself", { at: AT_EMIT });
  ledger.update(({ files }) => files.push(...missingFolders(dirname(path)), { path, reserved: true }));
  mkdirSync(dirname(path), { recursive: true });
  const holder = reserve(path, place.scratch);
  if (holder === undefined) return;
  // Both runs' commands would read the one file, and reach one stack.
  const slot = basename(holder).slice(SCRATCH_PREFIX.length);
  throw new Error(
    `the run in slot ${slot} has its connection manifest at ${path}: end that run first, or put {slot} in the path of connection.emit`,
  );
}

/** By this, a file from before the run is not taken for ours. */
function writingOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${path} ${stampOf(stats)}`;
}

function missingFolders(path: string): { path: string }[] {
  return existsSync(path) ? [] : [...missingFolders(dirname(path)), { path }];
}
