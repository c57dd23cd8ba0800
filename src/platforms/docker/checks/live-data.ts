import { join } from "node:path";
import type { LiveDataSearch } from "../../../checks/context.js";
import { skip } from "../../../checks/finding.js";
import { searchPlace } from "../../../checks/live-data/files.js";
import { ownFileTest } from "../../../checks/live-data/own-files.js";
import { engineOf } from "../connection.js";
import { bindSource } from "../inventory.js";
import { liveDataPaths } from "../live/find.js";
import type { DockerCheckContext } from "./containers.js";
import { liveMounts, readMounts } from "./live-mounts.js";
import { isMissing, noLiveStack } from "./live-stack.js";
import { withoutOldCode } from "./overlaid.js";

/** A finding for each volume and writable bind of the live stack. */
export async function searchLiveData(needles: string[], check: DockerCheckContext): Promise<LiveDataSearch> {
  const engine = await engineOf(check.context);
  await check.watch().widen(check.context);
  if (isMissing(check)) return { findings: [], absent: noLiveStack(check) };
  const { watched } = check.watch();
  const { mounts, system } = liveMounts(watched, await bindsWhileDown(check));
  const findings = system.map((path) => skip(`system folder ${path} was not read`));
  const isOwn = ownFileTest(check);
  await readMounts(check.context, engine, mounts, async ({ type, source }, open) => {
    const root = type === "bind" ? bindSource(source) : undefined;
    const own = async (path: string): Promise<boolean> => root !== undefined && isOwn(join(root, path));
    // What is older than the run cannot hold its slot. A file that only the engine can read spoils the short way.
    const isAboutRun = needles.every((needle) => needle.includes(check.context.place.slot));
    const recent = root !== undefined && isAboutRun ? await withoutOldCode(check.context, root) : undefined;
    const found =
      recent && (await searchPlace(`${type} ${source}, less old files of its overlaid folders`, recent, needles, own));
    findings.push(
      found && found.status !== "error" ? found : await searchPlace(`${type} ${source}`, open, needles, own),
    );
  });
  return { findings, absent: watched.projects.length === 0 ? noLiveStack(check) : undefined };
}

/** A live stack that is down has no containers to name its binds. A provisioner may have written to those itself. */
async function bindsWhileDown({ context, watch }: DockerCheckContext): Promise<string[]> {
  const { live, phases } = context.loaded.manifest;
  if (watch().watched.containers.length > 0 || !phases.launch?.compose) return [];
  const paths = await liveDataPaths(context);
  return paths.flatMap(({ real, declaredBy }) => (declaredBy && !live?.ignore?.includes(declaredBy) ? real : []));
}
