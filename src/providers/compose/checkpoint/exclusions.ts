import { hash } from "node:crypto";
import { mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PlannedLaunch } from "./key.js";
import { settingsOf } from "./save-point.js";
import { readIfWhole, writeJson } from "./store.js";

/*
 * What runs have found out about a stack: which services must run after the checkpoint, and why.
 * It holds for as long as the compose files say the same of them, and at most for this long.
 */
const LASTS_MS = 7 * 86_400_000;

export function exclusionsOf(planned: PlannedLaunch): Record<string, string> {
  const path = exclusionsPath(planned);
  const isRecent = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LASTS_MS;
  return (isRecent && readIfWhole(path)) || {};
}

export function exclude(planned: PlannedLaunch, exclusions: Record<string, string>): void {
  const path = exclusionsPath(planned);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeJson(path, planned.context.redactor.value({ ...exclusionsOf(planned), ...exclusions }));
  } catch {
    // The next run finds it out again.
  }
}

export function exclusionsPath({
  context: { place, redactor, loaded },
  inputs: { model },
  isolated,
  globs,
  store,
}: PlannedLaunch): string {
  const services = Object.entries(model.services).map(([name, service]) => {
    // Variables may hold the run's ports, and secrets.
    const { environment = {}, labels, ...rest } = settingsOf(service, model);
    return [name, service.build ? "" : service.image, Object.keys(environment ?? {}), rest];
  });
  const binds = isolated.draft.binds.map(({ mode }) => mode);
  const text = JSON.stringify([place.repo, loaded.manifest.phases.await_ready?.jobs, services, binds, globs]);
  return join(store, ".exclusions", hash("sha256", redactor.text(text).replaceAll(place.project, "")));
}

/** Why this launch is not saved, though nothing is wrong with it. */
export class NotSaved extends Error {
  constructor(readonly exclusions: Record<string, string>) {
    super(describeExclusions(exclusions));
  }

  static because(services: string[], why: string): NotSaved {
    return new NotSaved(Object.fromEntries(services.map((service) => [service, why])));
  }
}

export function describeExclusions(afterSave: Record<string, string>): string {
  return Object.entries(afterSave)
    .map(([service, why]) => `${service} ${why}`)
    .join("; ");
}
