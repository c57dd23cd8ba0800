import type { PlatformContext, RunContext } from "../../context.js";
import { messageOf } from "../../errors.js";
import { Programs } from "../../host/programs.js";
import { allSettledOrThrow } from "../../host/settle.js";
import { SLOT_LABEL } from "../../isolation/labels.js";
import { shellWord } from "../../manifest/quoting.js";
import { slug } from "../../manifest/slug.js";
import type { Connections } from "../connections.js";
import { engineOf } from "../docker/connection.js";
import { unlessMissing } from "../docker/engine/errors.js";
import { unless } from "./api.js";
import type { Cluster } from "./cluster.js";
import { clusterOf } from "./connection.js";
import { BUILT_IMAGES, namespaceOf } from "./names.js";
import { NAMESPACES, type Namespace } from "./namespace.js";
import type { ApiObject } from "./objects.js";

const REMOVAL_TIMEOUT_MS = 60_000;

/** Where a node keeps its images, as two sh scripts that get a tag of the engine's as `$1`. */
export interface ImageStore {
  load: string;
  remove: string;
}

export interface Node extends ApiObject {
  status: { nodeInfo: { containerRuntimeVersion: string } };
}

/** No registry has this name, so nothing can be pulled in the image's place. */
export function runTag(slot: string, image: string, index: number): string {
  return `testenv.invalid/${slug(image)}-${index + 1}:${slot}`;
}

/** The stores that the engine's images must be copied to. `unreached` names what they cannot reach, and why. */
export async function findImageStores(
  { api, isLocal, pin }: Cluster,
  connections: Connections,
  env: NodeJS.ProcessEnv,
): Promise<{ stores: ImageStore[]; unreached?: string }> {
  const engine = await engineOf({ connections });
  const nodes = await unless([403], api.list<Node>("/api/v1/nodes"));
  if (nodes === undefined)
    return { stores: [], unreached: `the nodes: the context "${pin.context}" may not list them` };
  const { Name: engineName } = await engine.info();
  const stores: ImageStore[] = [];
  for (const node of nodes) {
    const { name } = node.metadata;
    const container = await unlessMissing(engine.containers.inspect(name));
    const isContainer =
      container?.Config.Hostname === name && container.HostConfig.Privileged && container.State.Running;
    const ctr = nodes.length === 1 && isLocal ? env.TESTENV_NODE_CTR : undefined;
    const found = storesOf(node, { engineName, isContainer, ctr });
    if (found === undefined) {
      return {
        stores,
        unreached: `the node ${name}: it neither runs its pods on the Docker engine nor is a container there`,
      };
    }
    stores.push(...found.filter(({ load }) => !stores.some((store) => store.load === load)));
  }
  return { stores };
}

/** None, for a node that runs its pods on the engine itself. Undefined when there is no way to it. */
export function storesOf(
  { metadata: { name, labels = {} }, status }: Node,
  { engineName, isContainer, ctr }: { engineName: string; isContainer?: boolean; ctr?: string },
): ImageStore[] | undefined {
  const [runtime] = status.nodeInfo.containerRuntimeVersion.split(":");
  // Docker Desktop, OrbStack, Rancher Desktop, Colima, and minikube under `docker-env`.
  if (runtime === "docker" && engineName.toLowerCase() === name) return [];
  // kind, k3d, minikube's default driver, and Docker Desktop's kind.
  if (isContainer) {
    const inside = `docker exec -i ${shellWord(name)}`;
    if (runtime === "containerd") return [containerdStore(`${inside} ctr`)];
    const cli = `${inside} ${runtime === "docker" ? "docker" : "podman"}`;
    return [{ load: `docker save "$1" | ${cli} load`, remove: `! ${cli} image inspect "$1" || ${cli} rmi -f "$1"` }];
  }
  const profile = labels["minikube.k8s.io/name"];
  if (profile !== undefined) {
    const cli = `minikube --profile ${shellWord(profile)} image`;
    // Given a tag, minikube would keep a copy in its own cache.
    return [{ load: `docker save "$1" | ${cli} load -`, remove: `! ${cli} ls | grep -F "$1" || ${cli} rm "$1"` }];
  }
  return ctr && runtime === "containerd" ? [containerdStore(ctr)] : undefined;
}

/** On the namespace, where `sweep` finds it too. */
export async function recordImages(context: PlatformContext, tags: string[]): Promise<void> {
  const { api } = await clusterOf(context);
  const metadata = { annotations: { [BUILT_IMAGES]: tags.join(" ") } };
  await api.patch(`${NAMESPACES}/${namespaceOf(context.place)}`, { metadata });
}

export async function loadImage(context: RunContext, stores: ImageStore[], tag: string): Promise<void> {
  const { programs, signal } = context;
  const loads = stores.map(async ({ load }) => {
    const exit = await programs.capture({
      file: "sh",
      args: ["-c", load, "sh", tag],
      env: context.environment(),
      signal,
    });
    if (exit.exitCode !== 0) throw new Error(`cannot bring ${tag} to the node by \`${load}\`: ${exit.stderr.trim()}`);
  });
  await allSettledOrThrow(loads);
}

/** From the nodes and the engine. Resolves to what remains, in words. */
export async function removeImages(
  cluster: Cluster,
  { metadata }: Namespace,
  connections: Connections,
): Promise<string[]> {
  // Others may be able to write the annotation, and must not name the user's images by it.
  const isOwn = (tag: string): boolean =>
    /^testenv\.invalid\/[\w-]+:(.*)$/.exec(tag)?.[1] === metadata.labels?.[SLOT_LABEL];
  const tags = (metadata.annotations?.[BUILT_IMAGES] ?? "").split(" ").filter(isOwn);
  const env = connections.env as Record<string, string>;
  const removals = tags.map(async (tag) => {
    try {
      const { stores } = await findImageStores(cluster, connections, env);
      const { images } = await engineOf({ connections });
      const fromNodes = stores.map(async ({ remove }) => {
        const program = { file: "sh", args: ["-c", remove, "sh", tag], env, timeoutMs: REMOVAL_TIMEOUT_MS };
        const exit = await new Programs().capture(program);
        if (exit.exitCode !== 0) throw new Error(exit.stderr.trim());
      });
      await allSettledOrThrow([...fromNodes, images.remove(tag, { force: true })]);
      return [];
    } catch (error) {
      return [`image ${tag} (${messageOf(error)})`];
    }
  });
  return (await Promise.all(removals)).flat();
}

/** The kubelet's runtime gives an image a second name, its id, by which it would stay. */
function containerdStore(ctr: string): ImageStore {
  const images = `${ctr} --namespace k8s.io images`;
  const names = `awk -v tag="$1" '{ digests[$1] = $3 } END { for (name in digests) if (tag in digests && digests[name] == digests[tag]) print name }'`;
  return {
    load: `docker save "$1" | ${images} import -`,
    remove: `all=$(${images} list) && names=$(echo "$all" | ${names}) && { [ -z "$names" ] || ${images} rm $names; }`,
  };
}
