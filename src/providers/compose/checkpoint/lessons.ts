import { hash } from "node:crypto";
import { mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { settingsOf } from "./cut.js";
import type { Subject } from "./key.js";
import { readJson, writeJson } from "./store.js";

/*
 * What runs have found out about a stack: which services must run after the checkpoint, and why.
 * It holds for as long as the compose files say the same of them, and at most for this long.
 */
const LASTS_MS = 7 * 86_400_000;

export function lessonsOf(subject: Subject): Record<string, string> {
  const path = lessonsPath(subject);
  const isRecent = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LASTS_MS;
  return (isRecent && readJson(path)) || {};
}

export function learn(subject: Subject, lessons: Record<string, string>): void {
  const path = lessonsPath(subject);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeJson(path, subject.context.redactor.value({ ...lessonsOf(subject), ...lessons }));
  } catch {
    // The next run finds it out again.
  }
}

export function lessonsPath({ context: { place, redactor, loaded }, inputs: { model }, store }: Subject): string {
  const services = Object.entries(model.services).map(([name, service]) => {
    // Variables may hold the run's ports, and secrets.
    const { environment = {}, labels, ...rest } = settingsOf(service, model);
    return [name, service.build ? "" : service.image, Object.keys(environment ?? {}), rest];
  });
  const text = JSON.stringify([place.repo, loaded.manifest.phases.await_ready?.jobs, services]);
  return join(store, ".lessons", hash("sha256", redactor.text(text).replaceAll(place.project, "")));
}

/** Why this launch is not saved, though nothing is wrong with it. */
export class NotSaved extends Error {
  constructor(readonly lessons: Record<string, string>) {
    super(describeLate(lessons));
  }
}

export function describeLate(late: Record<string, string>): string {
  return Object.entries(late)
    .map(([service, why]) => `${service} ${why}`)
    .join("; ");
}
