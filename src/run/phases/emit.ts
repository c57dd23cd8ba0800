import { copyFileSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { connectionManifest } from "../../actions/kinds/mcp/connections.js";
import { emitPath } from "../../actions/kinds/mcp/servers.js";
import type { RunInfo } from "../../context.js";
import type { PhaseRun } from "./task.js";

/** Tells one writing of `connection.emit` from the next, so that a file from an earlier run is not taken for ours. */
export function stampOf(context: RunInfo): string | undefined {
  try {
    const path = emitPath(context);
    const { ino, ctimeNs } = statSync(path ?? "", { bigint: true });
    return `${path} ${ino} ${ctimeNs}`;
  } catch {
    return undefined;
  }
}

/** Writes the connection manifest, unless the launch or a step did. Release puts back what was there. */
export async function emitConnection({ session, context, caller }: PhaseRun): Promise<void> {
  const path = emitPath(context);
  if (path === undefined) return;
  const stamp = stampOf(context);
  if (stamp === undefined || stamp === session.emitStamp) {
    const text = `${JSON.stringify(await connectionManifest(caller), undefined, 2)}\n`;
    const backup = stamp === undefined ? undefined : join(context.place.scratch, "emit.backup");
    if (backup !== undefined) copyFileSync(path, backup);
    context.ledger.update(({ files }) => files.push(...missingFolders(dirname(path)), { path, backup }));
    mkdirSync(dirname(path), { recursive: true });
    // It can hold the headers that a server wants.
    writeFileSync(path, text, { mode: 0o600 });
  }
  session.facts.emitted = path;
  context.ledger.update((record) => Object.assign(record, { emitted: path }));
}

function missingFolders(path: string): { path: string }[] {
  return existsSync(path) ? [] : [...missingFolders(dirname(path)), { path }];
}
