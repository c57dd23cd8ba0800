import type { ComposeModel } from "../isolation/model.js";
import { firstFew } from "../result/excerpt.js";

/** The Compose profiles of a stack. */
export interface Profiles {
  /** The one that `init` turned on. */
  chosen?: string;
  /** Each that is off, with the services that it would add. */
  off: Map<string, string[]>;
}

/** A profile for a real deployment may hold its settings, so it is never turned on unasked. */
const DEPLOYED = /^(prod(uction)?|live|staging|deploy(ment)?|release)(\b|_)/i;

/** The profiles that have services which `model` lacks, the largest first. `all` is the model with every profile on. */
export function profilesOff(model: ComposeModel | undefined, all: ComposeModel | undefined): Profiles["off"] {
  const off: Profiles["off"] = new Map();
  for (const [name, { profiles = [] }] of Object.entries(all?.services ?? {})) {
    if (model && Object.hasOwn(model.services, name)) continue;
    for (const profile of profiles) off.set(profile, [...(off.get(profile) ?? []), name]);
  }
  return new Map([...off].sort(([, one], [, other]) => other.length - one.length));
}

/**
 * The profile that holds the application, where the services that start without one cannot be it. Only one is chosen,
 * since profiles are often alternatives.
 */
export function mainProfile(model: ComposeModel | undefined, all: ComposeModel | undefined): string | undefined {
  const started = Object.values(model?.services ?? {});
  // COMPOSE_PROFILES has made the choice, or the repo's own code runs already.
  if (started.some(({ profiles, build }) => profiles?.length || build)) return undefined;
  const holdsApplication = (services: string[]): boolean =>
    services.length > started.length || services.some((name) => all?.services[name]?.build);
  return [...profilesOff(model, all)].find(
    ([name, services]) => !DEPLOYED.test(name) && holdsApplication(services),
  )?.[0];
}

export function describeOff(off: Profiles["off"]): string {
  return [...off].map(([name, services]) => `${name} (${firstFew(services, 5)})`).join(", ");
}

export function profileNotes({ chosen, off }: Profiles): string[] {
  return [
    ...(chosen ? [`The application is behind a Compose profile, so the manifest turns on ${chosen}.`] : []),
    ...(off.size > 0
      ? [`These profiles are off: ${describeOff(off)}. To test one, add it to launch.compose.profiles.`]
      : []),
  ];
}
