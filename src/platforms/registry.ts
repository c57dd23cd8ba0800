import { UnreachableError } from "../errors.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { platformOf, providersOf } from "../providers/declarations.js";
import type { Connections } from "./connections.js";
import { dockerPlatform } from "./docker/index.js";
import { kubernetesPlatform } from "./kubernetes/index.js";
import type { SharedPlatform } from "./platform.js";

export { hostPlatform } from "./host/index.js";

export const SHARED_PLATFORMS: readonly SharedPlatform[] = [dockerPlatform, kubernetesPlatform];

/** Where the manifest's stack runs, and where the live one is looked for. For a stack on the host, that is Docker. */
export function stackPlatform(loaded: LoadedManifest): SharedPlatform {
  const [named] = providersOf(loaded).map(platformOf);
  return SHARED_PLATFORMS.find(({ name }) => name === named) ?? dockerPlatform;
}

/** Those on which the run may have made something. */
export function claimedPlatforms({ platforms }: { platforms: string[] }): SharedPlatform[] {
  return SHARED_PLATFORMS.filter(({ name }) => platforms.includes(name));
}

/** The stack's platform; undefined when it does not answer and the manifest can do without. */
export async function reachablePlatform(
  loaded: LoadedManifest,
  connections: Connections,
): Promise<SharedPlatform | undefined> {
  const platform = stackPlatform(loaded);
  try {
    await platform.connect(connections, loaded);
    return platform;
  } catch (error) {
    if (error instanceof UnreachableError && !(await platform.isRequired(loaded))) return undefined;
    throw error;
  }
}
