import type { ProviderDeclaration } from "../../providers/declaration.js";
import { knownProviders, type ManifestAndProviders, providersOf } from "../../providers/declarations.js";
import { type Findings, listed } from "../loader/findings.js";
import { select, selectMaps, selectTexts } from "../walk.js";

export function auditReset(manifest: unknown, findings: Findings, providers?: readonly ProviderDeclaration[]): void {
  const actions = selectMaps(manifest, "phases.test.actions.*").filter(({ value }) => value.reset === true);
  const [first] = [
    ...select(manifest, "phases.test.reset").map(({ at }) => at),
    ...actions.map(({ at }) => [...at, "reset"]),
  ];
  const obstacle = first && resetObstacle({ manifest, providers });
  if (first && obstacle) findings.error("conflict", first, obstacle);
  for (const { at } of actions.filter(({ value }) => value.needsStack === false))
    findings.error(
      "conflict",
      [...at, "reset"],
      "cannot stand beside needsStack: false, since it is the stack that is reset; remove one",
    );
  const [emit] = selectTexts(manifest, "phases.connection.emit");
  const isParallel = Number(select(manifest, "phases.test.concurrency")[0]?.value) > 1;
  if (first && emit && isParallel && !/\{(slot|slot_data_path|project)\}/.test(emit.value))
    findings.error(
      "conflict",
      emit.at,
      "must hold {slot}: with concurrency and reset, each worker has a stack and a file of its own",
    );
  const restarted = selectTexts(manifest, "phases.launch.reset.restart.*").map(({ value }) => value);
  for (const { value, at } of selectTexts(manifest, "phases.launch.reset.keep.*"))
    if (restarted.includes(value)) findings.error("conflict", at, `"${value}" is under restart too; remove one`);
}

/** Why this manifest's stack cannot be reset, with the way out. */
export function resetObstacle(loaded: ManifestAndProviders): string | undefined {
  if (select(loaded.manifest, "phases.launch.reset")[0]?.value === false)
    return "launch.reset is false, so no data is saved to put back; remove that line";
  const chosen = providersOf(loaded);
  const unable = chosen.find(({ capabilities }) => !capabilities.reset);
  if (chosen.length > 0 && !unable) return undefined;
  const able = knownProviders(loaded.providers).filter(({ capabilities }) => capabilities.reset);
  const why = unable
    ? `the ${unable.name} provider cannot reset its services`
    : "the manifest launches nothing to reset";
  return `${why}; launch them with ${listed(able.map(({ name }) => `launch.${name}`))}, or clear the data by a command of your own`;
}
