import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { Failure } from "../../../errors.js";
import { kindOf } from "../../../host/paths.js";
import { slug } from "../../../manifest/slug.js";
import { AT_KUBERNETES } from "../declaration.js";
import { type Fields, mapIn } from "../objects.js";
import { AT_CHART, readChart, withDependencies } from "./chart.js";
import { hasContent, type RenderContext, type Rendered, readObjects, runTool } from "./tools.js";

/** `launch.kubernetes.helm` with its placeholders filled, and where it is to be installed. */
export interface Release {
  chart: string;
  values: string[];
  set: Fields;
  namespace: string;
  /** A private folder. */
  scratch: string;
  /** For `.Capabilities`. Default: Helm's own. */
  cluster?: { version: string; kinds: { apiVersion: string; kind: string }[] };
}

const AT = [...AT_KUBERNETES, "helm"];
const LONGEST_RELEASE = 53;

export async function renderChart(context: RenderContext, release: Release): Promise<Rendered> {
  const { chart, values, set, namespace, scratch, cluster } = release;
  const path = resolve(context.workdir, chart);
  const kind = kindOf(path);
  if (kind === "folder" ? !existsSync(join(path, "Chart.yaml")) : kind === "missing" && !isReference(chart)) {
    throw new Failure(`there is no Chart.yaml in ${chart}`, { at: AT_CHART, help: "paths start at {workdir}" });
  }
  const files = values.map((file) => resolve(context.workdir, file));
  const missing = values.find((file) => !existsSync(resolve(context.workdir, file)));
  if (missing !== undefined) {
    throw new Failure(`there is no values file ${missing}`, {
      at: [...AT, "values"],
      help: "paths start at {workdir}",
    });
  }

  const whole = kind === "folder" ? await withDependencies(context, path, scratch) : { chart, folders: [] };
  const name =
    (kind === "folder" && readChart(path).name) || basename(chart).replace(/[:@].*|(-v?\d+\.\d.*)?\.tgz$/, "");
  const args = [
    ...["template", "--include-crds", `--namespace=${namespace}`],
    ...(cluster ? [`--kube-version=${cluster.version}`, ...apiVersions(cluster.kinds)] : []),
    // `set` comes on stdin, since it may hold secrets.
    ...[...files, "-"].map((file) => `--values="${file.replaceAll('"', '""')}"`),
    ...["--", slug(name, LONGEST_RELEASE), whole.chart],
  ];
  const help = "correct the chart, or give it what it lacks under helm.values or helm.set";
  const call = { at: AT, help, failure: `Helm cannot render ${chart}` };
  const printed = await runTool(context, "helm", { ...call, args, input: JSON.stringify(nested(set)) });
  // Helm 4 tells of a pull on stdout, before the first document.
  const input = printed.slice(Math.max(0, printed.search(/^---/m)));
  const objects = hasContent(input) ? await readOutput(context, input, call) : [];
  return { objects, inputs: [...(kind === "file" ? [path] : whole.folders), ...files] };
}

/** When kubectl objects, each template's output is read alone, to name the one at fault. */
async function readOutput(
  context: RenderContext,
  input: string,
  call: Parameters<typeof readObjects>[2],
): Promise<Rendered["objects"]> {
  try {
    return await readObjects(context, ["-"], { ...call, input });
  } catch (error) {
    for (const part of error instanceof Failure ? input.split(/^(?=# Source: )/m).filter(hasContent) : []) {
      const failure = `kubectl cannot read the output of ${/^# Source: (.*)/.exec(part)?.[1]}`;
      await readObjects(context, ["-"], { ...call, failure, input: part });
    }
    throw error;
  }
}

/** `oci://...`, a URL, or `REPOSITORY/NAME`. */
function isReference(chart: string): boolean {
  return /^\w+:\/\/|^[\w-]+\/[\w-]+$/.test(chart);
}

function apiVersions(kinds: { apiVersion: string; kind: string }[]): string[] {
  const served = new Set(kinds.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]));
  return [...served].map((name) => `--api-versions=${name}`);
}

/** `{"image.tag": 1}` as `{image: {tag: 1}}`. A backslash escapes a dot, as in `helm --set`. */
function nested(set: Fields): Fields {
  const values: Fields = {};
  for (const [path, value] of Object.entries(set)) {
    const keys = (path.match(/(?:\\.|[^.\\])+/g) ?? []).map((key) => key.replace(/\\(.)/g, "$1"));
    keys.slice(0, -1).reduce(mapIn, values)[keys.at(-1) ?? ""] = value;
  }
  return values;
}
