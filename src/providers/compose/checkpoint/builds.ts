import { hash } from "node:crypto";
import { relative } from "node:path";
import { kindOf } from "../../../host/paths.js";
import { imageInputs } from "../sources.js";
import { digestsOf } from "./digests.js";
import { isBuilt, type PlannedLaunch } from "./key.js";
import type { SavePoint } from "./save-point.js";

/** `plan` builds nothing. By these digests of what the builds read, it tells whether they would give the same images. */
export async function buildDigests(
  { context, inputs, isolated, store, globs }: PlannedLaunch,
  savePoint: SavePoint,
): Promise<Record<string, string>> {
  const { ignoring } = await import("../../../host/ignoring.js");
  const digestOf = async (name: string): Promise<[string, string]> => {
    const { image } = isolated.model.services[name] ?? {};
    const [builder = ""] =
      Object.entries(isolated.model.services).find(([, it]) => it.build && it.image === image) ?? [];
    const service = inputs.model.services[builder] ?? {};
    const read: unknown[] = [service.build?.dockerfile_inline];
    for (const { path, ignore = [] } of imageInputs(service, [])) {
      const ignores = ignoring(ignore);
      // An exception may take in something below an ignored folder.
      const hasExceptions = ignore.some((line) => line.startsWith("!"));
      const isLeftOut = (file: string): boolean =>
        ignores(relative(path, file)) && !(hasExceptions && kindOf(file) === "folder");
      const digests = await digestsOf(path, { store, signal: context.signal, isLeftOut });
      read.push([...digests].filter(([, digest]) => !digest.endsWith("folder")).sort());
    }
    return [name, hash("sha256", JSON.stringify(read))];
  };
  const counted = globs ? savePoint.needed : [...savePoint.oneShots, ...savePoint.servers];
  const built = counted.filter((name) => isBuilt(isolated.model, isolated.model.services[name] ?? {}));
  return Object.fromEntries(await Promise.all(built.map(digestOf)));
}
