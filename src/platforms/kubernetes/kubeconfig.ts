import { execFile } from "node:child_process";
import { delimiter, resolve } from "node:path";
import { promisify } from "node:util";
import { UnreachableError } from "../../errors.js";

/** A context, and where it is written. */
export interface ContextName {
  /** Empty for the current one. */
  context: string;
  /** KUBECONFIG, with absolute paths. Empty for the default file. */
  kubeconfig: string;
}

/** A context, as kubectl reads it. */
export interface KubeContext {
  name: string;
  namespace?: string;
  clusterName: string;
  cluster: { server: string; "proxy-url"?: string; extensions?: { extension?: { provider?: string } }[] };
  user: Record<string, unknown>;
}

export class NoContextError extends UnreachableError {}

export function kubeconfigOf({ KUBECONFIG = "" }: NodeJS.ProcessEnv): string {
  const files = KUBECONFIG.split(delimiter).filter(Boolean);
  return files.map((file) => resolve(file)).join(delimiter);
}

/** Reads files and calls no cluster. Certificates and credentials are left out unless `whole` is set. */
export async function readContext(
  { context, kubeconfig }: ContextName,
  env: NodeJS.ProcessEnv,
  { whole = false } = {},
): Promise<KubeContext> {
  const args = ["config", "view", "--minify", "--output=json", `--context=${context}`, ...(whole ? ["--flatten"] : [])];
  const { stdout } = await promisify(execFile)("kubectl", args, { env: { ...env, KUBECONFIG: kubeconfig } }).catch(
    ({ code, stderr = "" }: { code?: unknown; stderr?: string }) => {
      if (code === "ENOENT")
        throw new UnreachableError("cannot reach a cluster: kubectl is not installed, or not on PATH");
      if (/current-context must exist/.test(stderr))
        throw new NoContextError("kubectl has no current context: choose one, or name it in launch.kubernetes.context");
      if (/cannot locate context|context was not found/.test(stderr)) {
        const which = context ? `context "${context}"` : "entry for its current context";
        throw new NoContextError(`kubectl has no ${which}: \`kubectl config get-contexts\` lists those it has`);
      }
      throw new UnreachableError(`kubectl cannot read its configuration: ${stderr.trim()}`);
    },
  );
  const { contexts, clusters, users } = JSON.parse(stdout);
  return {
    name: contexts[0].name,
    namespace: contexts[0].context.namespace,
    clusterName: clusters?.[0]?.name ?? "",
    cluster: clusters?.[0]?.cluster ?? { server: "" },
    user: users?.[0]?.user ?? {},
  };
}
