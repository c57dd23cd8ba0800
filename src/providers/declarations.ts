import { select } from "../manifest/walk.js";
import { compose } from "./compose/declaration.js";
import type { ProviderDeclaration } from "./declaration.js";
import { kubernetes } from "./kubernetes/declaration.js";
import { processes } from "./processes/declaration.js";
import { provisioner } from "./provisioner/declaration.js";

const DECLARED = [compose, kubernetes, processes, provisioner] as const;

/** Each built-in provider with its exact type, from which the manifest's types are derived. */
export type BuiltInProvider = (typeof DECLARED)[number];

export const BUILT_IN_PROVIDERS: readonly (ProviderDeclaration & Pick<BuiltInProvider, "schema">)[] = DECLARED;

/** A manifest, which may be malformed, with the providers that its caller brought. A `LoadedManifest` is one. */
export interface ManifestAndProviders {
  manifest: unknown;
  providers?: readonly ProviderDeclaration[];
}

/** What the run record keeps of an outside provider: enough to read the manifest and release the run without its code. */
export type RecordedProvider = Pick<ProviderDeclaration, "name" | "capabilities" | "platform" | "companions">;

/** Those that add a key to `launch`. One with a built-in's name replaces its code, and not its declaration. */
export function outsideProviders(given: readonly ProviderDeclaration[] = []): ProviderDeclaration[] {
  return given.filter(({ name }) => !BUILT_IN_PROVIDERS.some((builtIn) => builtIn.name === name));
}

export function knownProviders(given?: readonly ProviderDeclaration[]): ProviderDeclaration[] {
  return [...BUILT_IN_PROVIDERS, ...outsideProviders(given)];
}

/** The providers that a manifest launches with: none, one, or one and then its companion. */
export function providersOf({ manifest, providers }: ManifestAndProviders): ProviderDeclaration[] {
  const written = (key?: string): boolean => key !== undefined && launchValue(manifest, key) !== undefined;
  const known = knownProviders(providers);
  const named = known.filter(({ name }) => written(name));
  if (named.length === 0) return known.filter(({ impliedBy }) => written(impliedBy));
  const isCompanion = ({ name }: ProviderDeclaration): boolean => named.some((it) => it.companions?.includes(name));
  return [...named.filter((it) => !isCompanion(it)), ...named.filter(isCompanion)];
}

export function platformOf({ platform, capabilities }: ProviderDeclaration): string {
  return platform ?? (capabilities.containers ? "docker" : "host");
}

export function needsPlatform(loaded: ManifestAndProviders, platform: string): boolean {
  return providersOf(loaded).some((provider) => platformOf(provider) === platform && !provider.platformOptional);
}

/** What stands under the provider's key, as its schema gave it back. */
export function settingsOf<Settings>(
  provider: ProviderDeclaration<Settings>,
  { manifest }: ManifestAndProviders,
): Settings {
  return launchValue(manifest, provider.name) as Settings;
}

/** Undefined when some have names that only the run will know. */
export function declaredServices(loaded: ManifestAndProviders): string[] | undefined {
  const lists = providersOf(loaded).map((provider) => provider.services?.(settingsOf(provider, loaded)));
  return lists.every((list) => list !== undefined) ? lists.flat() : undefined;
}

/** The entries of every `share` in the launch. */
export function sharedHazards(loaded: ManifestAndProviders): string[] {
  return providersOf(loaded).flatMap((provider) => provider.share?.(settingsOf(provider, loaded)) ?? []);
}

function launchValue(manifest: unknown, key: string): unknown {
  return select(manifest, `phases.launch.${key}`)[0]?.value;
}
