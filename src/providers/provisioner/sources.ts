import { resolve } from "node:path";
import type { RunContext } from "../../context.js";
import { kindOf, realPath } from "../../host/paths.js";
import { settingsOf, sourcesOf } from "../compose/sources.js";
import type { Layout } from "../layout.js";
import type { Sources } from "../provider.js";
import { projectAsWritten } from "./written.js";

/** Undefined when the provisioner left no Compose project whose files can be read. */
export async function provisionedSources(
  context: RunContext,
  { project, services }: Layout,
): Promise<Sources | undefined> {
  const model = project === undefined ? undefined : await projectAsWritten(context, project);
  if (model === undefined) return undefined;
  const started = Object.entries(model.services).filter(([name]) => Object.hasOwn(services, name));
  const sources = await sourcesOf(context, { ...model, services: Object.fromEntries(started) });
  const words = context.loaded.manifest.phases.launch?.provisioner?.split(/[\s;&|]+/) ?? [];
  const scripts = words
    .map((word) => realPath(resolve(context.place.workdir, word)))
    .filter((path) => kindOf(path) === "file");
  const builtIn = [...sources.builtIn, ...scripts.map((path) => ({ into: "the provisioner", path }))];
  return { ...sources, builtIn, settings: settingsOf(context, model) };
}

export async function provisionedSettings(context: RunContext, { project }: Layout): Promise<Sources["settings"]> {
  const model = project === undefined ? undefined : await projectAsWritten(context, project);
  return model && settingsOf(context, model);
}
