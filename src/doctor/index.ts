import { messageOf } from "../errors.js";
import { checkManifest } from "../manifest/load.js";
import { Connections } from "../platforms/connections.js";
import { engineOf } from "../platforms/docker/connection.js";
import { dockerPlatform } from "../platforms/docker/index.js";
import { chooseProfile } from "../run/paths.js";
import { type Diagnosis, skipped } from "./diagnosis.js";
import { checkCompose, checkEngine, checkLeftovers, checkMemory } from "./machine.js";
import { checkSecrets, describeManifest } from "./manifest.js";
import { checkStack } from "./stack.js";

/** Looks at all that a run needs, and changes nothing. With no manifest it looks at the machine alone. */
export async function doctor(given: string | undefined, chosenProfile: string | undefined): Promise<Diagnosis[]> {
  const checked = checkManifest(given);
  const { loaded } = checked;
  const profile = loaded ? chooseProfile(loaded.manifest, chosenProfile) : "default";
  const needsDocker = !loaded || (await dockerPlatform.isRequired(loaded));
  const connections = new Connections();
  try {
    const engine = await engineOf({ connections }).catch(() => undefined);
    const looks: [check: string, look: Promise<Diagnosis | Diagnosis[]> | Diagnosis][] = [
      ["manifest", describeManifest(checked, given)],
      ["engine", checkEngine(connections, needsDocker)],
      ["compose", checkCompose(needsDocker)],
      [
        "memory",
        needsDocker && !engine
          ? skipped("memory", "no engine answers")
          : checkMemory(loaded, profile, connections, needsDocker),
      ],
      ["secrets", checkSecrets(loaded, profile)],
      ["stack", checkStack(loaded, profile, engine)],
      ["leftovers", checkLeftovers(connections)],
    ];
    const found = looks.map(([check, look]) =>
      Promise.resolve(look).catch((error): Diagnosis => ({ check, status: "error", detail: messageOf(error) })),
    );
    return (await Promise.all(found)).flat();
  } finally {
    await connections.close();
  }
}
