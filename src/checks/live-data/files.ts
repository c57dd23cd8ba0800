import { join } from "node:path";
import { messageOf } from "../../errors.js";
import { manifestPath } from "../../host/paths.js";
import { renderText } from "../../manifest/template.js";
import { CutShortError } from "../../platforms/docker/checks/archive.js";
import { liveMounts, readMounts } from "../../platforms/docker/checks/live-mounts.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { bindSource } from "../../platforms/docker/inventory.js";
import { liveDataPaths } from "../../platforms/docker/live/find.js";
import { counted } from "../../result/counted.js";
import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { statIfThere } from "../files.js";
import { blind, fail, listed, pass, size, skip } from "../finding.js";
import { type Entry, hostTree } from "../tree.js";
import { ownFileTest } from "./own-files.js";
import { type Searched, searchTree } from "./search.js";

/** Reads of one place, when the live stack's own writes keep cutting the engine's archive short. */
const ATTEMPTS = 8;

/** A finding for each volume and writable bind of the live stack. */
export async function searchMounts(engine: Engine, needles: string[], look: CheckContext): Promise<Finding[]> {
  const { mounts, system } = liveMounts(look.watch().watched, await bindsWhileDown(look));
  const findings = system.map((path) => skip(`system folder ${path} was not read`));
  const isOwn = ownFileTest(look);
  await readMounts(look.context, engine, mounts, async ({ type, source }, open) => {
    const root = type === "bind" ? bindSource(source) : undefined;
    const own = async (path: string): Promise<boolean> => root !== undefined && isOwn(join(root, path));
    findings.push(await searchPlace(`${type} ${source}`, open, needles, own));
  });
  return findings;
}

/** A live stack that is down has no containers to name its binds. A provisioner may have written to those itself. */
async function bindsWhileDown({ context, watch }: CheckContext): Promise<string[]> {
  const { live, phases } = context.loaded.manifest;
  if (watch().watched.containers.length > 0 || !phases.launch?.compose) return [];
  const paths = await liveDataPaths(context);
  return paths.flatMap(({ real, declaredBy }) => (declaredBy && !live?.ignore?.includes(declaredBy) ? real : []));
}

/** One of `live.data`. Where there is no live stack, as in CI, it need not exist. */
export async function searchHostPath(
  written: string,
  needles: string[],
  hasLive: boolean,
  look: CheckContext,
): Promise<Finding> {
  const root = manifestPath(
    renderText(written, look.context.scope),
    look.context.place.origin ?? look.context.place.src,
  );
  if (!(await statIfThere(root))) return (hasLive ? blind : skip)(`${root} (live.data) does not exist`);
  const isOwn = ownFileTest(look);
  return searchPlace(
    root,
    () => hostTree(root, look.context.signal),
    needles,
    (path) => isOwn(join(root, path)),
  );
}

async function searchPlace(
  place: string,
  open: () => AsyncIterable<Entry>,
  needles: string[],
  isOwn: (path: string) => Promise<boolean>,
): Promise<Finding> {
  for (let attempt = 1; ; attempt++) {
    const searched: Searched = { hits: [], files: 0, bytes: 0 };
    const trouble = await searchTree(open(), needles, isOwn, searched).catch((error: unknown) => error);
    const read = `${counted(searched.files, "file")}, ${size(searched.bytes)}`;
    const hits = searched.hits.map(({ path, needle }) => `"${needle}"${path && ` in ${path}`}`);
    if (hits.length > 0) return fail(`${place} (${read}) holds ${listed(hits)}`);
    if (!trouble) return pass(`${place} (${read})`);
    if (!(trouble instanceof CutShortError) || attempt === ATTEMPTS)
      return blind(`could not read ${place}: ${messageOf(trouble)}`);
  }
}
