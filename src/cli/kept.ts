import { existsSync } from "node:fs";
import type { RunContext } from "../context.js";
import { UsageError } from "../errors.js";
import { resetObstacle } from "../manifest/audit/reset.js";
import { findManifest, type LoadOptions, NoManifestError } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Ledger, RunRecord } from "../ownership/record.js";
import { portsByKey, type ServiceLayout } from "../providers/layout.js";
import type { Stack } from "../providers/provider.js";
import { findKeptRun } from "../run/attach.js";
import { inferManifest } from "../run/infer.js";
import { requireLaunchSecrets } from "../run/known-secrets.js";
import { Session } from "../run/session.js";
import { EXIT } from "./exit.js";

export interface KeptFlags {
  slot?: string;
  manifest?: string;
}

export function keptRun({ slot, manifest }: KeptFlags): Promise<Ledger> {
  return findKeptRun(slot === undefined ? { manifest: manifestFile(manifest) } : { slot });
}

/** It need not be valid now: a stack is torn down by the manifest that launched it. */
function manifestFile(given: string | undefined): string {
  try {
    return findManifest(given);
  } catch (error) {
    if (!(error instanceof NoManifestError) || error.folder === undefined) throw error;
    return inferManifest(error.folder).file;
  }
}

/** Lends `use` the kept stack that the flags name. */
export async function withKeptStack(
  flags: KeptFlags,
  signal: AbortSignal,
  use: (stack: Stack, context: RunContext, session: Session) => Promise<number>,
): Promise<number> {
  const session = Session.attach(await keptRun(flags), { signal });
  try {
    requireLaunchSecrets(session.context);
    await session.attachStack();
    if (session.stack === undefined)
      throw new UsageError("the manifest launches nothing, so there is no service to reach");
    return await use(session.stack, session.context, session);
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted;
    throw error;
  } finally {
    await session.close();
  }
}

export type Loader = (given: string | undefined, options?: LoadOptions) => LoadedManifest;

/** A kept stack's manifest as it is now. */
export function currentManifest(
  { record: { place } }: Ledger,
  given: string | undefined,
  load: Loader,
): LoadedManifest {
  return load(given ?? (existsSync(place.manifest) ? place.manifest : place.src), { src: place.src });
}

export function describeKept(record: RunRecord, loaded: LoadedManifest): string {
  const rows = Object.entries(record.layout?.services ?? {}).flatMap(([name, service]) =>
    addressesOf(service).map((address) => [name, address]),
  );
  const reset = resetObstacle(loaded) === undefined ? "reset, " : "";
  const next = `Next: testenv test [--watch], status, logs, exec SERVICE COMMAND, restart, ${reset}down`;
  return `${[describeLease(record), ...table(rows), next].join("\n")}\n`;
}

export function describeLease({ place: { slot }, expiresAt }: RunRecord): string {
  return `The stack is up in slot ${slot}, until ${new Date(expiresAt).toLocaleString()}.`;
}

export function addressesOf({ group, ports }: ServiceLayout): string[] {
  return ports.map(
    ({ host, port, containerPort, protocol }) => `${host}:${port}${group ? "" : ` -> ${containerPort}/${protocol}`}`,
  );
}

export function table(rows: string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd());
}

/** For `--json`. */
export function summaryOf({ place: { slot }, layout = { services: {} }, expiresAt }: RunRecord): object {
  const services = Object.fromEntries(Object.entries(layout.services).map(([name, { ports }]) => [name, ports]));
  return { slot, project: layout.project, expiresAt, ports: Object.fromEntries(portsByKey(layout)), services };
}
