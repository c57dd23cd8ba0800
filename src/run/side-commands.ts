import type { PhaseName } from "../result/schema.js";
import type { RunContext } from "../stack/context.js";
import type { Refusal } from "../stack/provider.js";
import { providerNames } from "./providers.js";

export const AFTER_SETUP: PhaseName[] = ["launch", "connection", "test", "teardown"];

/** What these phases' own `docker compose` commands would share. The provisioner judges its launch and teardown itself. */
export async function sideRefusals(context: RunContext, phases: PhaseName[]): Promise<Refusal[]> {
  const { manifest } = context.loaded;
  const judged = providerNames(manifest)[0] === "provisioner" ? ["launch", "teardown"] : [];
  const open = phases.filter(
    (phase) => !judged.includes(phase) && /\bdocker[- ]+compose /.test(JSON.stringify(manifest.phases[phase] ?? "")),
  );
  if (open.length === 0) return [];
  return (await import("../stack/provisioner/side-commands.js")).judgeSideCommands(context, open);
}
