import { messageOf } from "../errors.js";
import { checkManifest } from "../manifest/load.js";
import { lazyEngine } from "../platforms/docker/lazy-engine.js";
import { usesDocker } from "../run/needs.js";
import { chooseProfile } from "../run/paths.js";
import type { Diagnosis } from "./diagnosis.js";
import { checkCompose, checkEngine, checkLeftovers, checkMemory } from "./machine.js";
import { checkSecrets, describeManifest } from "./manifest.js";
import { checkStack } from "./stack.js";

/** Looks at all that a run needs, and changes nothing. With no manifest it looks at the machine alone. */
export async function doctor(given: string | undefined, chosenProfile: string | undefined): Promise<Diagnosis[]> {
  const checked = checkManifest(given);
  const { loaded } = checked;
  const profile = loaded ? chooseProfile(loaded.manifest, chosenProfile) : "default";
  const needsDocker = !loaded || (await usesDocker(loaded.manifest));
  const client = lazyEngine(process.env);
  try {
    const engine = await client.get().catch(() => undefined);
    const looks: [check: string, look: Promise<Diagnosis | Diagnosis[]> | Diagnosis][] = [
      ["manifest", describeManifest(checked, given)],
      ["engine", checkEngine(client, needsDocker)],
      ["compose", checkCompose(needsDocker)],
      ["memory", checkMemory(loaded?.manifest, profile, engine)],
      ["secrets", checkSecrets(loaded?.manifest, profile)],
      ["stack", checkStack(loaded, profile, engine)],
      ["leftovers", checkLeftovers(engine)],
    ];
    const found = looks.map(([check, look]) =>
      Promise.resolve(look).catch((error): Diagnosis => ({ check, status: "error", detail: messageOf(error) })),
    );
    return (await Promise.all(found)).flat();
  } finally {
    await client.close();
  }
}
