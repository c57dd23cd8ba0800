import type { RunContext } from "../context.js";
import { UsageError } from "../errors.js";
import { findManifest, NoManifestError } from "../manifest/load.js";
import type { Ledger, RunRecord } from "../ownership/record.js";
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

export function describeKept({ place: { slot }, layout, expiresAt }: RunRecord): string {
  const services = Object.entries(layout?.services ?? {});
  const width = Math.max(0, ...services.map(([name]) => name.length));
  const addresses = services.flatMap(([name, { group, ports }]) =>
    ports.map(({ host, port, containerPort, protocol }) => {
      const inside = group ? "" : ` -> ${containerPort}/${protocol}`;
      return `  ${name.padEnd(width)}  ${host}:${port}${inside}`;
    }),
  );
  const lines = [
    `The stack is up in slot ${slot}, until ${new Date(expiresAt).toLocaleString()}.`,
    ...addresses,
    "Next: testenv test, testenv reset, testenv logs, testenv exec SERVICE COMMAND, testenv down",
  ];
  return `${lines.join("\n")}\n`;
}
