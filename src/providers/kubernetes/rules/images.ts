import { fullTag } from "../../../isolation/foreign.js";
import { suggest } from "../../../manifest/nearest.js";
import { AT_KUBERNETES } from "../declaration.js";
import type { Draft, Facts } from "./rule.js";

/** A key of `build` with no tag stands for the image under every tag. */
export function builtImages(draft: Draft, facts: Facts): void {
  const idle = new Set(facts.images.keys());
  const others = new Set<string>();
  for (const [name, container] of draft.containers) {
    const image = String(container.image);
    const keys = [...facts.images.keys()].filter((key) => repositoryOf(key) === repositoryOf(image));
    const key = keys.find((it) => hasTag(it) && fullTag(it) === fullTag(image)) ?? keys.find((it) => !hasTag(it));
    if (key === undefined) {
      others.add(repositoryOf(image));
      continue;
    }
    idle.delete(key);
    Object.assign(container, { image: facts.images.get(key), imagePullPolicy: "Never" });
    draft.change("image", name, `runs ${container.image}, the run's own build of ${image}`);
  }
  for (const key of idle) {
    const message = `no container runs the image ${key}, so its build would not be tested${suggest(key, others)}`;
    const help = `write the name as the files have it: ${[...others].join(", ")}`;
    draft.reject("image", undefined, message, help, [...AT_KUBERNETES, "build", key]);
  }
}

export function repositoryOf(image: string): string {
  return fullTag(image).replace(/(:[^/@]*)?(@.*)?$/, "");
}

function hasTag(image: string): boolean {
  return /[:@][^/]*$/.test(image);
}
