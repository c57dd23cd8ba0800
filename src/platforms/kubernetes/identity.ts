import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { PlatformContext } from "../../context.js";
import { replaceFile } from "../../host/files.js";
import { type Api, ApiError, unless } from "./api.js";
import { clusterOf } from "./connection.js";
import { readContext } from "./kubeconfig.js";
import { IDENTITY, namespaceOf, pathIn } from "./names.js";

const RBAC = "rbac.authorization.k8s.io";
const TOKEN_SECONDS = 24 * 3600;
/** A cluster may shorten a token's life, so a later command of a kept stack gets a new one. */
const TOKEN_REUSED_MS = 5 * 60_000;

/** The API with the rights of the run's identity, which end at its namespace. */
export function asIdentity(api: Api, namespace: string): Api {
  // A token sent through kubectl would lose to the user's client certificate.
  return api.as(`system:serviceaccount:${namespace}:${IDENTITY}`);
}

/** The role `admin` cannot change the namespace itself, and so cannot lift its Pod Security level. */
export async function createIdentity(api: Api, namespace: string): Promise<void> {
  const account = (name: string): Promise<unknown> =>
    unless([409], api.create(pathIn(namespace, "serviceaccounts"), { metadata: { name } }));
  // A pod is refused until `default` is there, which its controller may take a while over.
  await Promise.all([account(IDENTITY), account("default"), bind(api, namespace, "ClusterRole", "admin")]);
}

/**
 * Adds, in the namespace, all rights over these API groups and over what `admin` lacks of the core one. With RBAC among
 * them, any role can be made there. A user who lacks them cannot pass them on: then an object that needs one is refused.
 */
export async function widenIdentity(api: Api, namespace: string, groups: string[]): Promise<void> {
  const rules = [
    { apiGroups: [""], resources: ["endpoints", "limitranges", "podtemplates", "resourcequotas"], verbs: ["*"] },
    ...groups.map((group) => ({ apiGroups: [group], resources: ["*"], verbs: ["*"] })),
  ];
  try {
    const path = pathIn(namespace, `roles/${IDENTITY}`, `${RBAC}/v1`);
    await api.json({ method: "PUT", path, body: { metadata: { name: IDENTITY }, rules } });
    await unless([409], bind(api, namespace, "Role", IDENTITY));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 403)) throw error;
  }
}

/** The path of a kubeconfig with the run's identity and namespace, and none of the user's credentials. */
export async function runKubeconfig(context: PlatformContext): Promise<string> {
  const path = join(context.place.scratch, "kubeconfig");
  if (existsSync(path) && Date.now() - statSync(path).mtimeMs < TOKEN_REUSED_MS) return path;
  const { api, pin } = await clusterOf(context);
  const namespace = namespaceOf(context.place);
  const [{ cluster }, { status }] = await Promise.all([
    readContext(pin, context.environment(), { whole: true }),
    api.create<{ status: { token: string } }>(pathIn(namespace, `serviceaccounts/${IDENTITY}/token`), {
      spec: { expirationSeconds: TOKEN_SECONDS },
    }),
  ]);
  context.redactor.add("KUBECONFIG", status.token);
  const text = kubeconfigText({ name: pin.context, namespace, cluster, user: { token: status.token } });
  replaceFile(path, text);
  return path;
}

export function kubeconfigText({
  name,
  namespace,
  cluster,
  user,
}: {
  name: string;
  namespace: string;
  cluster: object;
  user: object;
}): string {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: IDENTITY, namespace } }],
    clusters: [{ name, cluster }],
    users: [{ name: IDENTITY, user }],
  });
}

function bind(api: Api, namespace: string, kind: string, name: string): Promise<unknown> {
  return api.create(pathIn(namespace, "rolebindings", `${RBAC}/v1`), {
    metadata: { name: `${IDENTITY}-${kind.toLowerCase()}` },
    roleRef: { apiGroup: RBAC, kind, name },
    subjects: [{ kind: "ServiceAccount", name: IDENTITY, namespace }],
  });
}
