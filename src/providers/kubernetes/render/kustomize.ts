import { join, resolve } from "node:path";
import { parseDocument } from "yaml";
import { Failure } from "../../../errors.js";
import { readText } from "../../../host/env-file.js";
import { entriesOf, kindOf, realPath } from "../../../host/paths.js";
import { stringsIn } from "../../../manifest/walk.js";
import { AT_KUBERNETES } from "../declaration.js";
import { hasContent, type RenderContext, type Rendered, readObjects, runTool } from "./tools.js";

export const KUSTOMIZATION = /^(kustomization\.ya?ml|Kustomization)$/;

const AT = [...AT_KUBERNETES, "kustomize"];

export async function renderKustomization(context: RenderContext, written: string): Promise<Rendered> {
  const folder = resolve(context.workdir, written);
  if (kustomizationIn(folder) === undefined) {
    const help = "name the folder that holds it, from {workdir}";
    throw new Failure(`there is no kustomization.yaml in ${written}`, { at: AT, help });
  }
  const help = `\`kubectl kustomize ${written}\` has to work. If it needs flags, run it in a setup step, and name its output under manifests`;
  const call = { at: AT, help, failure: `kubectl cannot build the kustomization ${written}` };
  const input = await runTool(context, "kubectl", { ...call, args: ["kustomize", folder] });
  const objects = hasContent(input) ? await readObjects(context, ["-"], { ...call, input }) : [];
  return { objects, inputs: inputsOf(folder) };
}

/** A kustomization's file, and all that it names, through its bases too. */
export function inputsOf(top: string): string[] {
  const inputs = new Set<string>();
  const folders = new Set([realPath(top)]);
  for (const folder of folders) {
    const file = kustomizationIn(folder);
    if (file === undefined) continue;
    inputs.add(file);
    const document = parseDocument(readText(file), { uniqueKeys: false });
    for (const { value } of stringsIn(document.toJS({ maxAliasCount: -1 }), /^[^\n\0]{1,255}$/)) {
      // A generator's file may be written as KEY=PATH.
      const path = realPath(resolve(folder, value.replace(/^[^=]*=/, "")));
      if (kindOf(path) === "file") inputs.add(path);
      else folders.add(path);
    }
  }
  return [...inputs];
}

function kustomizationIn(folder: string): string | undefined {
  const name = entriesOf(folder).find((entry) => KUSTOMIZATION.test(entry.name))?.name;
  return name && join(folder, name);
}
