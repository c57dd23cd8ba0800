import type { RunContext } from "../../../context.js";
import { Failure } from "../../../errors.js";
import { parseTemplate } from "../../../manifest/placeholder.js";
import { renderText, renderValue, type Scope } from "../../../manifest/template.js";
import { stringsIn } from "../../../manifest/walk.js";
import { AT_KUBERNETES, type KubernetesOptions } from "../declaration.js";
import type { ClusterReader } from "../objects.js";
import { renderKustomization } from "./kustomize.js";
import { renderManifests } from "./manifests.js";
import type { Rendered } from "./tools.js";

/** The objects that `kubectl apply` or `helm install` would make of the user's files. */
export async function render(
  context: RunContext,
  options: KubernetesOptions,
  cluster: ClusterReader,
): Promise<Rendered> {
  const rendered = await renderSource(context, options, cluster);
  if (rendered.objects.length > 0) return rendered;
  throw new Failure("the files hold no Kubernetes object", {
    at: AT_KUBERNETES,
    help: options.helm ? "turn its templates on under helm.set" : "name the files that have an apiVersion and a kind",
  });
}

async function renderSource(
  context: RunContext,
  { manifests, kustomize, helm }: KubernetesOptions,
  cluster: ClusterReader,
): Promise<Rendered> {
  const { programs, environment, signal, scope, secrets, place } = context;
  const tools = { programs, environment, signal, workdir: place.workdir };
  const paths = (written: string | string[] = []): string[] => [written].flat().map((path) => renderText(path, scope));
  if (kustomize !== undefined) return renderKustomization(tools, renderText(kustomize, scope));
  if (helm === undefined) return renderManifests(tools, paths(manifests));

  const set = Object.fromEntries(Object.entries(helm.set ?? {}).map(([path, value]) => [path, filled(value, scope)]));
  // Before Helm can quote one in an error.
  secrets.inSettings(stringsIn(set).map(({ value, at }) => [at.join("."), value]));
  const [{ renderChart }, server, kinds] = await Promise.all([
    import("./helm.js"),
    cluster.read<{ gitVersion: string }>("/version"),
    cluster.kinds(),
  ]);
  return renderChart(tools, {
    chart: renderText(helm.chart, scope),
    values: paths(helm.values),
    set,
    namespace: cluster.namespace,
    scratch: place.scratch,
    cluster: server && { version: server.gitVersion, kinds },
  });
}

/** A parameter or a port that stands alone is typed as by `helm --set`: to a template, the text "false" is true. */
function filled(template: unknown, scope: Scope): unknown {
  const value = renderValue(template, scope);
  const [part, ...more] = typeof template === "string" ? parseTemplate(template) : [];
  const isAlone = typeof part === "object" && more.length === 0 && (part.kind === "param" || part.kind === "port");
  return isAlone && /^(true|false|null|0|-?[1-9]\d{0,5})$/.test(String(value)) ? JSON.parse(String(value)) : value;
}
