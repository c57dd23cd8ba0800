import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { Draft } from "../../isolation/rule.js";
import { dockerfilePath, dockerfileText } from "./dockerfile.js";
import { buildImages } from "./images.js";
import type { Resolved } from "./resolve.js";

/** Compose does not know that one image starts from another, and would build both at once. */
export async function buildBases(context: RunContext, { cli, model: original }: Resolved, draft: Draft): Promise<void> {
  for (const { service, path, text } of draft.dockerfiles) {
    writeFileSync(path, text);
    const ignore = `${dockerfilePath(original.services[service]?.build ?? {})}.dockerignore`;
    if (existsSync(ignore)) copyFileSync(ignore, `${path}.dockerignore`);
  }
  const waiting = new Set([...draft.bases.values()].flat());
  while (waiting.size > 0) {
    const next = [...waiting].filter((name) => !draft.bases.get(name)?.some((base) => waiting.has(base)));
    if (next.length === 0) throw new Failure(`the images of ${[...waiting].join(" and ")} are built from each other`);
    await buildImages(context, cli, draft.model, next);
    for (const name of next) waiting.delete(name);
  }
}

/** By service. With a single build, no image can start from another's. */
export function dockerfilesOf({ services }: ComposeModel): Map<string, string> {
  const built = Object.entries(services).flatMap(([name, { build }]) => (build ? [{ name, build }] : []));
  return new Map(built.length < 2 ? [] : built.map(({ name, build }) => [name, dockerfileText(build)]));
}
