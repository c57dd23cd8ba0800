import { hash } from "node:crypto";
import { relative } from "node:path";
import { kindOf } from "../../../host/paths.js";
import { imageInputs } from "../sources.js";
import type { Cut } from "./cut.js";
import { digestsOf } from "./digests.js";
import { isBuilt, type Subject } from "./key.js";

/** `plan` builds nothing. By these digests of what the builds read, it tells whether they would give the same images. */
export async function buildDigests(
  { context, inputs, isolated, store, globs }: Subject,
  cut: Cut,
): Promise<Record<string, string>> {
  const { default: picomatch } = await import("picomatch");
  const digestOf = async (name: string): Promise<[string, string]> => {
    const { image } = isolated.model.services[name] ?? {};
    const [builder = ""] =
      Object.entries(isolated.model.services).find(([, it]) => it.build && it.image === image) ?? [];
    const service = inputs.model.services[builder] ?? {};
    const read: unknown[] = [service.build?.dockerfile_inline];
    for (const { path, ignore = [] } of imageInputs(service, [])) {
      const rules = ignore.map((line) => {
        const glob = line.replace(/^!/, "");
        return { takesIn: glob !== line, matches: picomatch([glob, `${glob}/**`], { dot: true, nonegate: true }) };
      });
      const lastExclusion = (file: string): number =>
        rules.findLastIndex(({ matches }) => matches(relative(path, file)));
      const isLeftOut = (file: string): boolean => {
        const at = lastExclusion(file);
        // A later exception may take in something below a folder.
        return (
          rules[at]?.takesIn === false && !(rules.slice(at).some(({ takesIn }) => takesIn) && kindOf(file) === "folder")
        );
      };
      const digests = await digestsOf(path, { store, signal: context.signal, isLeftOut });
      read.push([...digests].filter(([, digest]) => !digest.endsWith("folder")).sort());
    }
    return [name, hash("sha256", JSON.stringify(read))];
  };
  const counted = globs ? cut.needed : [...cut.oneShots, ...cut.servers];
  const built = counted.filter((name) => isBuilt(isolated.model, isolated.model.services[name] ?? {}));
  return Object.fromEntries(await Promise.all(built.map(digestOf)));
}
