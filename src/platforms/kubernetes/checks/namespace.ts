import type { CheckContext } from "../../../checks/context.js";
import { countIs, fail, listed, nameMatches, pass } from "../../../checks/finding.js";
import { Failure } from "../../../errors.js";
import { ROLE_LABEL, SLOT_LABEL } from "../../../isolation/labels.js";
import { renderText } from "../../../manifest/template.js";
import { readyTimeoutMs } from "../../../manifest/uses.js";
import type { PublishedPort } from "../../../providers/layout.js";
import { counted } from "../../../result/counted.js";
import type { Finding } from "../../../result/schema.js";
import { unless } from "../api.js";
import { clusterOf } from "../connection.js";
import { nodePorts } from "../live/ports.js";
import { namespaceOf, pathIn } from "../names.js";
import type { Pod, Service } from "../objects.js";

export async function containersRunning(expected: number, check: CheckContext): Promise<Finding> {
  // A launch only creates objects, and their pods come later.
  if (check.phase === "launch")
    await check.caller.stacks
      .stack()
      ?.ready({ timeoutMs: readyTimeoutMs(check.context.loaded.manifest) })
      .catch(unlessFailure);
  const containers = await containersOf(check);
  const running = containers.filter(({ state }) => state === "running").length;
  return countIs(expected, running, `running in namespace ${namespaceOf(check.context.place)}`, containers);
}

export async function containersRemaining(expected: number, check: CheckContext): Promise<Finding> {
  const containers = await containersOf(check);
  return countIs(expected, containers.length, `left in namespace ${namespaceOf(check.context.place)}`, containers);
}

export async function namespaceMatches(pattern: string, { context }: CheckContext): Promise<Finding> {
  return nameMatches("namespace", [namespaceOf(context.place)], renderText(pattern, context.scope));
}

/** The API server keeps the run to its namespace, but not an operator that acts on one of the run's objects. */
export async function namespaceDistinct(check: CheckContext): Promise<Finding> {
  const { place, signal } = check.context;
  const namespace = namespaceOf(place);
  const { api } = await clusterOf(check.context);
  const query = { labelSelector: `${SLOT_LABEL}=${place.slot}` };
  const [inside, labelled] = await Promise.all([
    inNamespace<Pod>("pods", check),
    unless([403], api.list<Pod>("/api/v1/pods", { query, signal })),
  ]);
  const names = (pods: Pod[]): string => listed(pods.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`));
  const strays = labelled?.filter(({ metadata }) => metadata.namespace !== namespace) ?? [];
  if (strays.length > 0) return fail(`the run has pods outside its namespace: ${names(strays)}`);
  const foreign = inside.filter(({ metadata }) => (metadata.labels?.[SLOT_LABEL] ?? place.slot) !== place.slot);
  if (foreign.length > 0) return fail(`namespace ${namespace} also holds another owner's ${names(foreign)}`);
  const elsewhere = labelled
    ? "and no other namespace has a pod of the run's"
    : "and this context may not look into the others";
  return pass(`the run made namespace ${namespace}, which holds no pod of another run's, ${elsewhere}`);
}

export async function portsProjected(check: CheckContext): Promise<Finding> {
  const faults = nodePorts(await inNamespace<Service>("services", check), [], false).map(
    ({ holder, port }) => `${holder} opens port ${port} on every node, which the run did not choose`,
  );
  if (faults.length > 0) return fail(listed(faults, "; "));
  const mappings = forwardedPorts(check).map(
    ({ service, containerPort, port }) => `${service} ${containerPort} on ${port}`,
  );
  const closed = "no Service opens a port on the nodes";
  return pass(mappings.length > 0 ? `${closed}; forwarded from ports that the run chose: ${listed(mappings)}` : closed);
}

export async function portsDisjoint(check: CheckContext): Promise<Finding> {
  const { context } = check;
  const cluster = await clusterOf(context);
  const [services, pods, live, { published }] = await Promise.all([
    inNamespace<Service>("services", check),
    inNamespace<Pod>("pods", check),
    import("../live/find.js").then(({ liveWorkloads }) => liveWorkloads(context, cluster)),
    context.findLive(),
  ]);
  const keyOf = ({ port, protocol }: { port: number; protocol: string }): string => `${port}/${protocol}`;
  const theirs = [...published, ...nodePorts(live.services, live.pods, cluster.isLocal)];
  const holders = new Map(theirs.map((it) => [keyOf(it), it.holder]));
  const ours = [...new Set([...forwardedPorts(check), ...nodePorts(services, pods, cluster.isLocal)].map(keyOf))];
  const clashes = ours.flatMap((port) =>
    holders.has(port) ? `port ${port} is also that of ${holders.get(port)}` : [],
  );
  if (clashes.length > 0) return fail(listed(clashes, "; "));
  const compared = `the ${counted(holders.size, "port")} that the live stack has on the nodes or this machine`;
  return pass(`none of the run's ports (${listed(ours) || "it has none"}) is among ${compared}`);
}

/** Init containers and the pods that testenv adds for its own needs are in no count. */
async function containersOf(check: CheckContext): Promise<{ name: string; state: string }[]> {
  const pods = (await inNamespace<Pod>("pods", check)).filter(({ metadata }) => !metadata.labels?.[ROLE_LABEL]);
  return pods.flatMap(({ metadata, spec, status }) =>
    spec.containers.map(({ name }) => ({
      name: `${metadata.name}/${name}`,
      state: Object.keys(status.containerStatuses?.find((it) => it.name === name)?.state ?? {})[0] ?? "waiting",
    })),
  );
}

async function inNamespace<Item>(resource: string, { context }: CheckContext): Promise<Item[]> {
  const { api } = await clusterOf(context);
  return api.list<Item>(pathIn(namespaceOf(context.place), resource), { signal: context.signal });
}

function forwardedPorts({ context }: CheckContext): (PublishedPort & { service: string })[] {
  const services = Object.entries(context.ledger.record.layout?.services ?? {});
  return services.flatMap(([service, { ports }]) => ports.map((port) => ({ service, ...port })));
}

/** The count then says what is not running. */
function unlessFailure(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
}
