import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { parseDocument } from "yaml";
import { Failure } from "../../../errors.js";
import { readText } from "../../../host/env-file.js";
import { PASSED_OVER } from "../../../host/glob.js";
import { entriesOf, realPath } from "../../../host/paths.js";
import { literalPattern } from "../../../manifest/quoting.js";
import { AT_KUBERNETES } from "../declaration.js";
import { mapsAt, textsAt } from "../objects.js";
import { type RenderContext, runTool } from "./tools.js";

export const AT_CHART = [...AT_KUBERNETES, "helm", "chart"];

interface Dependency {
  name: string;
  repository: string;
  /** Its folder, for a `file://` repository. */
  local?: string;
}

/** What is wrong with a Chart.yaml is left for Helm to say. */
export function readChart(folder: string): { name?: string; dependencies: Dependency[] } {
  const files = ["Chart.yaml", "requirements.yaml"].map((name) => readYaml(join(folder, name)));
  const dependencies = mapsAt(files, "*.dependencies.*").map((entry) => {
    const [name, repository] = [String(entry.name), String(entry.repository ?? "")];
    const local = repository.startsWith("file://") ? realPath(resolve(folder, repository.slice(7))) : undefined;
    return { name, repository, local };
  });
  return { name: textsAt(files, "*.name")[0], dependencies };
}

/**
 * The chart with all its dependencies in `charts/`, and the user's folders that went into it. Helm would write them
 * into the user's chart, so one that needs any is copied. A local dependency is always taken as it is now.
 */
export async function withDependencies(
  context: RenderContext,
  top: string,
  scratch: string,
): Promise<{ chart: string; folders: string[] }> {
  const folders = [realPath(top)];
  const { dependencies } = readChart(top);
  if (dependencies.every((it) => !it.local && isVendored(top, it))) return { chart: top, folders };
  const root = mkdtempSync(join(scratch, "chart-"));

  // Each copy lies at its original's path below the root, so that `file://../common` leads to a copy too.
  const assemble = async (folder: string): Promise<string> => {
    const copy = join(root, folder);
    const filter = (path: string): boolean => !PASSED_OVER.has(basename(path)) && path !== scratch;
    cpSync(folder, copy, { recursive: true, dereference: true, filter });
    const { dependencies } = readChart(folder);
    for (const { name, local } of dependencies) {
      if (local === undefined) continue;
      if (!existsSync(join(local, "Chart.yaml"))) {
        const message = `there is no Chart.yaml in ${relative(context.workdir, local)}, where the dependency ${name} is to be`;
        throw new Failure(message, { at: AT_CHART, help: "correct its repository in Chart.yaml" });
      }
      if (!folders.includes(local)) {
        folders.push(local);
        await assemble(local);
      }
    }
    if (dependencies.some((it) => !it.local && !isVendored(folder, it)))
      await download(context, copy, dependencies, root);
    for (const { name, local } of dependencies) {
      if (local === undefined) continue;
      const inPlace = local === join(folder, "charts", basename(local)) ? basename(local) : undefined;
      for (const old of vendored(copy, name))
        if (old !== inPlace) rmSync(join(copy, "charts", old), { recursive: true });
      if (!inPlace) cpSync(join(root, local), join(copy, "charts", name), { recursive: true });
    }
    return copy;
  };
  return { chart: await assemble(realPath(top)), folders };
}

/** With a list of repositories of its own, so that none has to be added to the user's. Their logins are kept. */
async function download(
  context: RenderContext,
  chart: string,
  dependencies: Dependency[],
  root: string,
): Promise<void> {
  const help = "check the dependencies in Chart.yaml; `helm dependency update` renews a Chart.lock that differs";
  const call = { at: AT_CHART, help, failure: `Helm cannot get the dependencies of ${basename(chart)}` };
  const config = await runTool(context, "helm", { ...call, args: ["env", "HELM_REPOSITORY_CONFIG"] });
  const known = mapsAt(readYaml(config.trim()), "repositories.*");
  const plain = (url: unknown): string => String(url).replace(/\/$/, "");
  const repositories = [...new Set(dependencies.map(({ repository }) => repository))].flatMap((written, index) => {
    const alias = /^(?:@|alias:)(.*)/.exec(written)?.[1];
    const own = known.find(({ name, url }) => name === alias || plain(url) === plain(written));
    return own ?? (/^https?:/.test(written) ? { name: `dependency-${index}`, url: written } : []);
  });
  const folder = mkdtempSync(join(root, "repositories-"));
  const env = { HELM_REPOSITORY_CONFIG: join(folder, "list.yaml"), HELM_REPOSITORY_CACHE: join(folder, "cache") };
  try {
    mkdirSync(env.HELM_REPOSITORY_CACHE);
    writeFileSync(env.HELM_REPOSITORY_CONFIG, JSON.stringify({ repositories }), { mode: 0o600 });
    await runTool(context, "helm", { ...call, env, args: ["dependency", "build", chart] });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function isVendored(chart: string, { name, repository }: Dependency): boolean {
  return repository === "" || vendored(chart, name).length > 0;
}

/** The entries of `charts/` that are this dependency, as a folder or an archive. */
function vendored(chart: string, name: string): string[] {
  const pattern = new RegExp(`^${literalPattern(name)}(-v?\\d+\\.\\d.*\\.tgz)?$`);
  return entriesOf(join(chart, "charts")).flatMap((entry) => (pattern.test(entry.name) ? entry.name : []));
}

function readYaml(path: string): unknown {
  return parseDocument(readText(path), { uniqueKeys: false }).toJS();
}
