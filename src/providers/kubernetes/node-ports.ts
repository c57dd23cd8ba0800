import { type Api, ApiError } from "../../platforms/kubernetes/api.js";
import { pathIn } from "../../platforms/kubernetes/names.js";
import { type Fault, type KubeObject, mapsAt, nameOf, textsAt } from "./objects.js";

interface Where {
  api: Api;
  namespace: string;
  signal: AbortSignal;
}

/** No cluster can make this Service, as there is no such port. */
const IMPOSSIBLE = {
  metadata: { generateName: "testenv-" },
  spec: { type: "NodePort", ports: [{ port: 1, nodePort: 65_536 }] },
};

/** What a dry run does not find: a node port that is out of the cluster's range, or that the files give out twice. */
export async function nodePortFaults(where: Where, services: KubeObject[]): Promise<Fault[]> {
  const claims = services
    .filter((service) => /^(NodePort|LoadBalancer)$/.test(textsAt(service, "spec.type").join()))
    .flatMap((object) =>
      [...mapsAt(object, "spec.ports.*"), ...mapsAt(object, "spec")].flatMap(
        ({ port, healthCheckNodePort, nodePort = healthCheckNodePort }) =>
          typeof nodePort === "number" && nodePort !== 0 ? { object, port, nodePort } : [],
      ),
    );
  const range = claims.length > 0 ? await rangeOf(where) : undefined;
  return claims.flatMap(({ object, port, nodePort }) => {
    if (range && (nodePort < range.first || nodePort > range.last))
      return { object, why: `the node port ${nodePort} is not in the range ${range.first}-${range.last}` };
    const holder = claims.find((it) => it.nodePort === nodePort);
    // TCP and UDP on one port may share it.
    if (holder === undefined || (nameOf(holder.object) === nameOf(object) && holder.port === port)) return [];
    return { object, why: `the node port ${nodePort} is also that of ${nameOf(holder.object)}` };
  });
}

/** The API server tells its range only as it refuses a port, and not in a dry run. */
async function rangeOf({ api, namespace, signal }: Where): Promise<Record<"first" | "last", number> | undefined> {
  const refusal = await api.create(pathIn(namespace, "services"), IMPOSSIBLE, { signal }).catch((error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    return error.message;
  });
  const [, first, last] = /range of valid ports is (\d+)-(\d+)/.exec(String(refusal)) ?? [];
  return first ? { first: Number(first), last: Number(last) } : undefined;
}
