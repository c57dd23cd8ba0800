import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { kindOf, realPath } from "../../../host/paths.js";
import { selectTexts } from "../../../manifest/walk.js";

const PLACES = ["include.*", "include.*.path", "include.*.path.*", "services.*.extends.file"];

/** The compose files, and all that they `include` or `extends`. A broken one is for Compose to report. */
export function withReferences(files: string[]): Set<string> {
  const all = new Set(files.map(realPath));
  for (const file of all) {
    if (kindOf(file) !== "file") continue;
    const document = parseDocument(readFileSync(file, "utf8"), { merge: true });
    if (document.errors.length > 0) continue;
    const model = document.toJS({ maxAliasCount: -1 });
    for (const { value } of PLACES.flatMap((place) => selectTexts(model, place)))
      all.add(realPath(resolve(dirname(file), value)));
  }
  return all;
}
