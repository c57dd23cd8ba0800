import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { readText } from "../../host/env-file.js";
import { kindOf, realPath } from "../../host/paths.js";
import { within } from "../../isolation/paths.js";
import { slug } from "../../manifest/slug.js";
import { selects } from "../../platforms/kubernetes/objects.js";
import { firstFew } from "../../result/excerpt.js";
import type { Discovered, DiscoveryContext } from "../provider.js";
import type { KubernetesOptions } from "./declaration.js";
import { containersOf, type KubeObject, mapsAt, podSpecsOf, textsAt, typeOf } from "./objects.js";
import { renderChart } from "./render/helm.js";
import { inputsOf, KUSTOMIZATION, renderKustomization } from "./render/kustomize.js";
import { filesIn, renderManifests } from "./render/manifests.js";
import type { RenderContext, Rendered } from "./render/tools.js";
import { repositoryOf } from "./rules/images.js";

/** The environments that are most like a test's, best first. */
const ENVIRONMENTS = ["e2e", "test", "ci", "local", "dev", "development", "base"];
const WORKLOAD = /^\s*"?kind"?: *"?(Deployment|StatefulSet|DaemonSet|Job|Pod)\b/m;

/** A chart, else a kustomization, else plain manifests. It needs no cluster. */
export async function discover(context: DiscoveryContext): Promise<Discovered | undefined> {
  const workdir = realPath(context.folder);
  const files = filesIn(workdir, /\.(ya?ml|json)$|^(Kustomization|Dockerfile)$/)
    .map((file) => relative(workdir, file))
    .filter((file) => !/(^|\/)(vendor|testdata)\//.test(file));
  const [source, ...others] = [...charts(workdir, files), ...kustomizations(workdir, files), ...plain(workdir, files)];
  if (source === undefined) return undefined;
  const { objects } = await render({ ...context, workdir }, source);
  const build = buildsOf(workdir, files, objects);
  const hasBuilds = Object.keys(build).length > 0;
  return {
    settings: { ...source, ...(hasBuilds && { build }) },
    about: "Each run gets a namespace of its own. `testenv plan` shows how.",
    services: objects.filter((object) => typeOf(object) === "Service").map((it) => describe(it, objects)),
    fallback: "pods=$(kubectl get pods) && ! echo \"$pods\" | grep -E 'Error|BackOff'",
    workflowSteps: ["- uses: helm/kind-action@v1 # a cluster for this job"],
    notes: [
      ...(others.length > 0 ? [`Chose ${placeOf(source)}. There is also ${firstFew(others.map(placeOf), 5)}.`] : []),
      hasBuilds
        ? "Check `build` in the manifest: each image is built from the folder of its name."
        : "The stack runs the images that its files name. To test this repo's own code, add `build: { IMAGE: FOLDER }`.",
    ],
  };
}

function charts(workdir: string, files: string[]): KubernetesOptions[] {
  const folders = foldersWith(files, /^Chart\.yaml$/);
  const isPart = (folder: string): boolean =>
    folders.some((parent) => within(folder, join(parent, "charts"))) ||
    /^type: *["']?library/m.test(readText(join(workdir, folder, "Chart.yaml")));
  return folders
    .filter((folder) => !isPart(folder))
    .map((chart) => {
      const names = ENVIRONMENTS.flatMap((it) => [`values-${it}.yaml`, `values.${it}.yaml`, `ci/${it}-values.yaml`]);
      const values = names.map((name) => join(chart, name)).find((file) => files.includes(file));
      return { helm: { chart, ...(values && { values }) } };
    });
}

function kustomizations(workdir: string, files: string[]): KubernetesOptions[] {
  const rank = (folder: string): number => [...ENVIRONMENTS, basename(folder)].indexOf(basename(folder));
  // Among the rest, one that takes in more is more likely to be the whole stack.
  const size = (folder: string): number => inputsOf(join(workdir, folder)).length;
  return foldersWith(files, KUSTOMIZATION)
    .map((folder) => ({ folder, rank: rank(folder), size: size(folder) }))
    .sort((a, b) => a.rank - b.rank || b.size - a.size)
    .map(({ folder }) => ({ kustomize: folder }));
}

/** Each top folder that holds a workload, or the files at the top. */
function plain(workdir: string, files: string[]): KubernetesOptions[] {
  const taken = foldersWith(files, /^(Chart\.yaml|[kK]ustomization(\.ya?ml)?)$/);
  if (taken.length > 0) return [];
  const text = (file: string): string => readText(join(workdir, file));
  const tops = new Set(files.filter((file) => WORKLOAD.test(text(file))).map((file) => file.split("/")[0] ?? ""));
  const folders = [...tops].filter((top) => kindOf(join(workdir, top)) === "folder");
  const loose = files.filter((file) => !file.includes("/") && /^\s*"?apiVersion"?:/m.test(text(file)));
  return [
    ...folders.map((folder) => {
      const environment = ENVIRONMENTS.map((name) => join(folder, name)).find((it) =>
        files.some((file) => within(file, it)),
      );
      return { manifests: environment ?? folder };
    }),
    ...(folders.length < tops.size ? [{ manifests: loose }] : []),
  ];
}

async function render(
  context: RenderContext,
  { helm, kustomize, manifests = [] }: KubernetesOptions,
): Promise<Rendered> {
  if (kustomize !== undefined) return renderKustomization(context, kustomize);
  if (helm === undefined) return renderManifests(context, [manifests].flat());
  const scratch = mkdtempSync(join(tmpdir(), "testenv-init-"));
  try {
    const values = [helm.values ?? []].flat();
    return await renderChart(context, { chart: helm.chart, values, set: {}, namespace: "default", scratch });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The images whose last name is that of a folder with a Dockerfile. */
function buildsOf(workdir: string, files: string[], objects: KubeObject[]): Record<string, string> {
  const folders = foldersWith(files, /^Dockerfile$/);
  const images = textsAt(objects.flatMap(podSpecsOf).flatMap(containersOf), "*.image").map(repositoryOf);
  return Object.fromEntries(
    images.flatMap((image) => {
      // `postgres` beside a folder of that name is the public image.
      const folder = folders.find((it) => slug(basename(join(workdir, it))) === slug(basename(image)));
      return folder === undefined || (folder !== "." && !image.includes("/")) ? [] : [[image, folder]];
    }),
  );
}

function describe(service: KubeObject, objects: KubeObject[]): Discovered["services"][number] {
  const ports = mapsAt(service, "spec.ports.*").filter(({ protocol = "TCP" }) => protocol === "TCP");
  const [selector] = mapsAt(service, "spec.selector") as Record<string, string>[];
  const templates = [...mapsAt(objects, "*.spec.template"), ...objects.filter(({ kind }) => kind === "Pod")].filter(
    (template) => mapsAt(template, "metadata.labels").some((labels) => selects(selector, labels as typeof selector)),
  );
  const probes = mapsAt(templates, "*.spec.containers.*").flatMap((container) => {
    const numberOf = (port: unknown): unknown =>
      mapsAt(container, "ports.*").find(({ name }) => name === port)?.containerPort ?? port;
    return mapsAt(container, "readinessProbe.httpGet").flatMap(({ port, path = "/", scheme, httpHeaders }) => {
      const through = ports.find((it) => numberOf(it.targetPort ?? it.port) === numberOf(port));
      return through && scheme !== "HTTPS" && !httpHeaders ? { port: Number(through.port), path: String(path) } : [];
    });
  });
  return {
    name: service.metadata.name,
    ports: templates.length === 0 ? [] : ports.map(({ port }) => Number(port)),
    health: probes[0],
  };
}

function foldersWith(files: string[], name: RegExp): string[] {
  return files.filter((file) => name.test(basename(file))).map(dirname);
}

function placeOf({ helm, kustomize, manifests = [] }: KubernetesOptions): string {
  return helm?.chart ?? kustomize ?? [manifests].flat().join(" ");
}
