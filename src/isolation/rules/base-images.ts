import { join } from "node:path";
import { fullTag } from "../foreign.js";
import { escaped } from "../model.js";
import type { Draft, Facts } from "../rule.js";

export const IMAGE_CONTEXT = "docker-image://";

const IMAGE_REFERENCE = /(^\s*FROM\s+(?:--\S+\s+)*|[-,]from=)([^\s,]+)/gim;

/**
 * `FROM app` would start from the live build of app, so the run builds from a copy of the Dockerfile that names its
 * own. A named context would do the same, but not on Docker 20.10 or with the classic builder.
 */
export function followBases(
  draft: Draft,
  facts: Facts,
  name: string,
  dockerfile: string,
  moved: ReadonlyMap<string, string>,
): void {
  const { build, image } = draft.model.services[name] ?? {};
  if (build === undefined) return;
  const contexts = build.additional_contexts ?? {};
  const stages = [...dockerfile.matchAll(/^\s*FROM\s.*\sAS\s+(\S+)/gim)].map(([, stage]) => stage);
  const defaults = [...dockerfile.matchAll(/^\s*ARG\s+(\w+)=["']?([^\s"']*)/gim)].map(([, key, text]) => [key, text]);
  const args = { ...Object.fromEntries(defaults), ...build.args };
  const used = Object.values(contexts).map((context) => context.replace(IMAGE_CONTEXT, ""));

  const text = dockerfile.replace(IMAGE_REFERENCE, (whole, start: string, written: string) => {
    const reference = written.replace(/\$\{?(\w+)(?::-([^}]*))?\}?/g, (_, key, or) => args[key] || or || "");
    const own = moved.get(fullTag(reference));
    if (own === undefined || own === image || stages.includes(reference) || reference in contexts) return whole;
    draft.change("image", name, `is built from ${own}, the run's own build of ${reference}`);
    used.push(own);
    return start + own;
  });
  const bases = draft.services
    .filter(([, other]) => other.build && used.includes(other.image ?? ""))
    .map(([base]) => base);
  if (bases.length > 0) draft.bases.set(name, bases);

  if (text === dockerfile) return;
  if (build.dockerfile_inline !== undefined) build.dockerfile_inline = escaped(text);
  else {
    const path = join(facts.scratch, `${name}.Dockerfile`);
    draft.dockerfiles.push({ service: name, path, text });
    build.dockerfile = escaped(path);
  }
}
