import { readFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { Failure } from "../../../errors.js";
import { PASSED_OVER } from "../../../host/glob.js";
import { entriesOf, kindOf } from "../../../host/paths.js";
import { compareText } from "../../../host/text-order.js";
import { AT_KUBERNETES } from "../declaration.js";
import { KUSTOMIZATION } from "./kustomize.js";
import { type RenderContext, type Rendered, readObjects } from "./tools.js";

const AT = [...AT_KUBERNETES, "manifests"];

/** Settings of tools, which look like manifests and lie among them. */
const TOOL_SETTINGS = /^(skaffold|kind\.x-k8s\.io|k3d\.io|ctlptl\.dev|kuttl\.dev|chainsaw\.kyverno\.io|testenv)\//;

export async function renderManifests(context: RenderContext, written: string[]): Promise<Rendered> {
  const shown = (path: string): string => relative(context.workdir, path) || ".";
  const inputs = written.map((path) => resolve(context.workdir, path));
  const files = new Set<string>();
  const skipped: string[] = [];
  for (const input of inputs) {
    const kind = kindOf(input);
    if (kind === "missing") {
      throw new Failure(`there is no file or folder ${shown(input)}`, { at: AT, help: "paths start at {workdir}" });
    }
    for (const file of kind === "folder" ? filesIn(input, /\.(ya?ml|json)$|^Kustomization$/i) : [input]) {
      refuseTemplates(shown(file));
      if (kind !== "folder" || looksLikeManifest(file)) files.add(shown(file));
      else skipped.push(shown(file));
    }
  }
  const help = "correct the file (lines count from the start of the document), or list only the files to apply";
  const call = { at: AT, help, failure: "kubectl cannot read the manifests" };
  const objects =
    files.size === 0
      ? []
      : await readObjects(
          context,
          [...files].map((file) => `./${file}`),
          call,
        );
  return { objects: objects.filter(({ apiVersion }) => !TOOL_SETTINGS.test(apiVersion)), inputs, skipped };
}

/** Its files whose names match, at any depth, in the order of their names. */
export function filesIn(folder: string, matching: RegExp): string[] {
  return entriesOf(folder)
    .filter(({ name }) => !name.startsWith(".") && !PASSED_OVER.has(name))
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path, matching);
      return matching.test(entry.name) ? path : [];
    });
}

/** Either key will do, so that a manifest which lacks the other is reported and not passed over. */
function looksLikeManifest(file: string): boolean {
  // Without its NULs, UTF-16 can be searched too.
  return /\bapiVersion["']?\s*:|^kind:/m.test(readFileSync(file, "latin1").replaceAll("\0", ""));
}

/** Patches and templates would be taken for whole objects. */
function refuseTemplates(file: string): void {
  const [name, folder] = [basename(file), JSON.stringify(dirname(file))];
  if (!KUSTOMIZATION.test(name) && name !== "Chart.yaml") return;
  const key = name === "Chart.yaml" ? `helm: { chart: ${folder} }` : `kustomize: ${folder}`;
  throw new Failure(`${file} makes its folder more than plain manifests`, {
    at: AT,
    help: `write \`${key}\` in place of manifests, or list only the files to apply`,
  });
}
