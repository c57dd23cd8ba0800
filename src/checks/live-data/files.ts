import { join } from "node:path";
import { messageOf } from "../../errors.js";
import { manifestPath } from "../../host/paths.js";
import { renderText } from "../../manifest/template.js";
import { counted } from "../../result/counted.js";
import type { Finding } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { statIfThere } from "../files.js";
import { couldNotTell, fail, listed, pass, size, skip } from "../finding.js";
import { CutShortError, type Entry, hostTree } from "../tree.js";
import { ownFileTest } from "./own-files.js";
import { type Searched, searchTree } from "./search.js";

/** Reads of one place, when the live stack's own writes keep cutting the engine's archive short. */
const ATTEMPTS = 8;

/** One of `live.data`. Where there is no live stack, as in CI, it need not exist. */
export async function searchHostPath(
  written: string,
  needles: string[],
  hasLive: boolean,
  check: CheckContext,
): Promise<Finding> {
  const root = manifestPath(
    renderText(written, check.context.scope),
    check.context.place.origin ?? check.context.place.src,
  );
  if (!(await statIfThere(root))) return (hasLive ? couldNotTell : skip)(`${root} (live.data) does not exist`);
  const isOwn = ownFileTest(check);
  return searchPlace(
    root,
    () => hostTree(root, check.context.signal),
    needles,
    (path) => isOwn(join(root, path)),
  );
}

export async function searchPlace(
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
      return couldNotTell(`could not read ${place}: ${messageOf(trouble)}`);
  }
}
