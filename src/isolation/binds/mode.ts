import { type HostPath, within } from "../paths.js";
import type { BindMode, Facts } from "../rule.js";

/** What the nearest entry of the manifest's `binds`, at or above the path, asks for. */
export function chosenMode(path: string, { bindModes }: Facts): BindMode | undefined {
  const above = [...bindModes.keys()].filter((chosen) => within(path, chosen));
  return bindModes.get(above.sort((a, b) => b.length - a.length)[0] ?? "");
}

/** Code and settings are copied. Data starts empty, as a volume does. */
export function modeOf({ real, kind }: HostPath, facts: Facts): { mode: "copy" | "empty"; usedBy?: string } {
  const chosen = chosenMode(real, facts);
  if (chosen !== undefined) return { mode: chosen === "empty" ? "empty" : "copy" };
  if (!within(real, facts.repo.root)) return { mode: kind === "file" ? "copy" : "empty" };
  if (kind === "missing" || facts.repo.tracks(real)) return { mode: "copy" };
  const user = facts.others.paths.find(
    (used) =>
      used.real === real ||
      (used.writable && within(real, used.real) && !facts.repo.tracks(used.real) && within(used.real, facts.repo.root)),
  );
  return user ? { mode: "empty", usedBy: user.user } : { mode: "copy" };
}

/** What a copy of this folder leaves out: others' data, and what `binds` wants empty. */
export function unwantedWithin(folder: string, facts: Facts): string[] {
  const data = facts.others.paths
    .filter(({ real, writable }) => writable && !facts.repo.tracks(real) && chosenMode(real, facts) === undefined)
    .map(({ real }) => real);
  const asked = [...facts.bindModes].filter(([, mode]) => mode === "empty").map(([path]) => path);
  return [...new Set([...data, ...asked])].filter((path) => path !== folder && within(path, folder));
}
