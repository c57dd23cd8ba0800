import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { ApiError } from "../../platforms/kubernetes/api.js";
import type { Cluster } from "../../platforms/kubernetes/cluster.js";
import { namespaceOf, pathIn } from "../../platforms/kubernetes/names.js";
import { AT_ONCE } from "./apply.js";
import { AT_KUBERNETES } from "./declaration.js";
import { nodePortFaults } from "./node-ports.js";
import { type Fault, type KubeObject, mapsAt, nameOf, typeOf } from "./objects.js";

/**
 * The API server's own words for a malformed object. Any other refusal may hang on the user's rights, the run's
 * namespace or the live stack, as that of a webhook which finds an Ingress's host taken.
 */
const MALFORMED = /^\w+(\.\S+)? ("[^"]*" is invalid|in version "[^"]*" cannot be handled as a \w+): /;
/** OpenShift calls a Route invalid whose host the user may not set. */
const NOT_PERMITTED = /do not have permission/;
/** A Service gets its ports and addresses before it is validated, so this hides what else is wrong. */
const TAKEN = /already allocated|failed to allocate/;

/** Fails if the cluster would refuse the objects as the files have them, by a dry run in the run's namespace. */
export async function validate(
  { place, signal }: Pick<RunContext, "place" | "signal">,
  cluster: Pick<Cluster, "api" | "kinds">,
  objects: KubeObject[],
): Promise<void> {
  const { api } = cluster;
  const namespace = namespaceOf(place);
  const kinds = await cluster.kinds();
  const dryRun = async (object: KubeObject): Promise<string | undefined> => {
    const { apiVersion, kind, metadata } = object;
    const served = kinds.find((it) => it.kind === kind && it.apiVersion === apiVersion);
    if (!served?.namespaced) return undefined;
    const body = { ...object, metadata: { ...metadata, namespace } };
    const query = { dryRun: "All", fieldValidation: "Strict" };
    try {
      await api.create(pathIn(namespace, served.plural, apiVersion), body, { query, signal });
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return MALFORMED.test(error.message) && !NOT_PERMITTED.test(error.message) ? error.message : undefined;
    }
  };
  const faultsOf = async (object: KubeObject): Promise<Fault[]> => {
    let why = await dryRun(object);
    if (why && TAKEN.test(why)) why = await dryRun(unallocated(object));
    return why ? [{ object, why }] : [];
  };

  const faults: Fault[] = [];
  for (let next = 0; next < objects.length; next += AT_ONCE)
    faults.push(...(await Promise.all(objects.slice(next, next + AT_ONCE).map(faultsOf))).flat());
  const services = objects.filter((object) => typeOf(object) === "Service");
  faults.push(...(await nodePortFaults({ api, namespace, signal }, services)));
  if (faults.length === 0) return;
  throw new Failure(faults.map(({ object, why }) => `the cluster would refuse ${nameOf(object)}: ${why}`).join("\n"), {
    at: AT_KUBERNETES,
    help: "correct the files: the run leaves that out or changes it, but a deploy would not",
  });
}

function unallocated(service: KubeObject): KubeObject {
  const bare = structuredClone(service);
  for (const fields of [...mapsAt(bare, "spec"), ...mapsAt(bare, "spec.ports.*")])
    for (const key of ["clusterIP", "clusterIPs", "healthCheckNodePort", "nodePort"]) delete fields[key];
  return bare;
}
