import { UnreachableError } from "../errors.js";
import type { Manifest } from "../manifest/schema/manifest.js";
import type { Connections } from "./connections.js";
import { dockerPlatform } from "./docker/index.js";
import type { SharedPlatform } from "./platform.js";

export { hostPlatform } from "./host/index.js";

export const SHARED_PLATFORMS: readonly SharedPlatform[] = [dockerPlatform];

/** Where the manifest's stack runs, and where the live one is looked for. */
export function stackPlatform(_manifest: Manifest): SharedPlatform {
  return dockerPlatform;
}

/** Those on which the run may have made something. */
export function claimedPlatforms({ platforms }: { platforms: string[] }): SharedPlatform[] {
  return SHARED_PLATFORMS.filter(({ name }) => platforms.includes(name));
}

/** The stack's platform; undefined when it does not answer and the manifest can do without. */
export async function reachablePlatform(
  manifest: Manifest,
  connections: Connections,
): Promise<SharedPlatform | undefined> {
  const platform = stackPlatform(manifest);
  try {
    await platform.connect(connections);
    return platform;
  } catch (error) {
    if (error instanceof UnreachableError && !(await platform.isRequired(manifest))) return undefined;
    throw error;
  }
}
