import { messageOf } from "../errors.js";
import { checkManifest } from "../manifest/load.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import { Connections } from "../platforms/connections.js";
import { engineOf } from "../platforms/docker/connection.js";
import { dockerPlatform } from "../platforms/docker/index.js";
import { stackPlatform } from "../platforms/registry.js";
import { chooseProfile } from "../run/paths.js";
import { type Diagnosis, skipped } from "./diagnosis.js";
import { checkCompose, checkEngine, checkLeftovers, checkMemory } from "./machine.js";
import { checkSecrets, describeManifest } from "./manifest.js";
import { checkPlannedStack, checkStack } from "./stack.js";

type Look = [check: string, look: Promise<Diagnosis | Diagnosis[]> | Diagnosis | Diagnosis[]];

/** Looks at all that a run needs, and changes nothing. With no manifest it looks at the machine alone. */
export async function doctor(given: string | undefined, chosenProfile: string | undefined): Promise<Diagnosis[]> {
  const checked = checkManifest(given);
  const { loaded } = checked;
  const profile = loaded ? chooseProfile(loaded.manifest, chosenProfile) : "default";
  const connections = new Connections();
  try {
    const looks: Look[] = [
      ["manifest", describeManifest(checked, given)],
      ...(await (loaded && stackPlatform(loaded).diagnose
        ? onOwnPlatform(loaded, profile, connections)
        : onDocker(loaded, profile, connections))),
      ["leftovers", checkLeftovers(connections, loaded)],
    ];
    const found = looks.map(([check, look]) =>
      Promise.resolve(look).catch((error): Diagnosis => ({ check, status: "error", detail: messageOf(error) })),
    );
    return (await Promise.all(found)).flat();
  } finally {
    await connections.close();
  }
}

async function onDocker(
  loaded: LoadedManifest | undefined,
  profile: string,
  connections: Connections,
): Promise<Look[]> {
  const needsDocker = !loaded || (await dockerPlatform.isRequired(loaded));
  const engine = await engineOf({ connections }).catch(() => undefined);
  return [
    ["engine", checkEngine(connections, needsDocker)],
    ["compose", checkCompose(needsDocker)],
    [
      "memory",
      needsDocker && !engine
        ? skipped("memory", "no engine answers")
        : checkMemory(loaded, profile, connections, needsDocker ? dockerPlatform : undefined),
    ],
    ["secrets", checkSecrets(loaded, profile)],
    ["stack", checkStack(loaded, profile, engine)],
  ];
}

/** For a platform that diagnoses itself. */
async function onOwnPlatform(loaded: LoadedManifest, profile: string, connections: Connections): Promise<Look[]> {
  const platform = stackPlatform(loaded);
  const isReached = await platform.connect(connections, loaded).then(
    () => true,
    () => false,
  );
  const unreached = (...checks: string[]): Diagnosis[] =>
    checks.map((check) => skipped(check, `${platform.noun} was not reached`));
  // A run asks for the capacity only under a profile, and not every user may read it.
  const memory = (): Look[1] =>
    loaded.manifest.requires?.profiles?.[profile]
      ? checkMemory(loaded, profile, connections, platform)
      : skipped("memory", "the manifest asks for none");
  return [
    [platform.name, platform.diagnose?.(connections, loaded) ?? []],
    ["memory", isReached ? memory() : unreached("memory")],
    ["secrets", checkSecrets(loaded, profile)],
    ["stack", isReached ? checkPlannedStack(loaded, profile) : unreached("stack", "live stack", "commands")],
  ];
}
