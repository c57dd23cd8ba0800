import type { RunInfo } from "../../context.js";
import type { KubernetesOptions } from "./declaration.js";
import { type ClusterReader, type KubeObject, textsAt, typeOf } from "./objects.js";
import { DEFINITION, type Facts, ownNamespacesOf } from "./rules/rule.js";

const ADDRESSES = ["spec.clusterIPs.*", "spec.externalIPs.*", "status.loadBalancer.ingress.*.ip"];

/** What the rules must know, given the objects that were rendered. */
export async function gatherFacts(
  { loaded, place }: RunInfo,
  cluster: ClusterReader,
  rendering: Promise<KubeObject[]>,
  { share = [] }: KubernetesOptions,
): Promise<Omit<Facts, "images">> {
  const { live, phases, requires } = loaded.manifest;
  const list = async (path: string): Promise<KubeObject[] | undefined> =>
    (await cluster.read<{ items: KubeObject[] }>(path))?.items;
  const [objects, kinds, everywhere, storageClasses] = await Promise.all([
    rendering,
    cluster.kinds(),
    list("/api/v1/services"),
    list("/apis/storage.k8s.io/v1/storageclasses"),
  ]);
  const homes = [...ownNamespacesOf(objects), ...(live?.namespace ? [live.namespace] : [])];
  const inHome = async (name: string): Promise<KubeObject[]> =>
    (await list(`/api/v1/namespaces/${encodeURIComponent(name)}/services`)) ?? [];
  const services = everywhere ?? (await Promise.all(homes.map(inHome))).flat();
  const definitions = objects
    .filter((object) => typeOf(object) === DEFINITION && object.metadata.name)
    .map(
      ({ metadata }) => `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${encodeURIComponent(metadata.name)}`,
    )
    .map((path) => cluster.read<KubeObject>(path));
  return {
    slot: place.slot,
    namespace: cluster.namespace,
    liveNamespace: live?.namespace,
    share,
    kinds,
    services: services.flatMap((service) => {
      const { name, namespace = "" } = service.metadata;
      const addresses = ADDRESSES.flatMap((path) => textsAt(service, path));
      return namespace === cluster.namespace ? [] : { namespace, name, addresses };
    }),
    storageClasses,
    definitions: (await Promise.all(definitions)).filter((definition) => definition !== undefined),
    hardening: phases.launch?.hardening,
    memory: requires?.profiles?.[place.profile]?.mem,
    restrictsEgress: phases.launch?.egress !== undefined,
  };
}
