import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { type ComposeModel, literal, replicasOf } from "../../isolation/model.js";
import {
  formerPorts,
  type LeasedPublication,
  type Publication,
  type Publications,
  publicationsOf,
} from "../../isolation/publications.js";
import { targetVariable } from "../../manifest/target.js";
import { namedPortKeys, portAddresses, portKey } from "../../manifest/uses.js";
import { engineOf } from "../../platforms/docker/connection.js";
import type { Engine } from "../../platforms/docker/engine/engine.js";
import { unlessMissing } from "../../platforms/docker/engine/errors.js";
import type { PublishedPort } from "../layout.js";
import { AT_COMPOSE } from "./resolve.js";

/** The ports to publish. `images` has the image to ask for each service's EXPOSE, where that image may be here. */
export async function findPublications(
  context: RunContext,
  model: ComposeModel,
  images: (service: string) => string | undefined,
): Promise<Publications> {
  const { manifest } = context.loaded;
  const processes = Object.keys(manifest.phases.launch?.processes ?? {}).map((name) => portKey(name));
  const env = context.environment();
  const leadsElsewhere = (key: string): boolean => !context.namedPorts.has(key) && Boolean(env[targetVariable(key)]);
  const places = portAddresses(manifest);
  const keys = [...places.keys()].filter((key) => !processes.includes(key) && !leadsElsewhere(key));
  const first = publicationsOf(model, keys, new Map(), places);
  if (first.askImage.length === 0) return first;
  const engine = await engineOf(context);
  const answers = await Promise.all(first.askImage.map((service) => exposedBy(engine, images(service))));
  const exposed = new Map<string, string[]>();
  for (const [index, service] of first.askImage.entries()) if (answers[index]) exposed.set(service, answers[index]);
  return publicationsOf(model, keys, exposed, places);
}

async function exposedBy(engine: Engine, image: string | undefined): Promise<string[] | undefined> {
  const found = image === undefined ? undefined : await unlessMissing(engine.images.inspect(literal(image)));
  return (
    found &&
    Object.keys(found.Config?.ExposedPorts ?? {}).sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
  );
}

type Lease = Pick<LeasedPublication, "port" | "range">;

/** Gives each container port its host port. Asked again, in any process of the run, it keeps its earlier answers. */
export async function leasePorts(
  context: RunContext,
  model: ComposeModel,
  list: Publication[],
): Promise<LeasedPublication[]> {
  const leases = { ...context.ledger.record.leases };
  const assigned: LeasedPublication[] = [];
  // TCP and UDP share a number, as DNS expects.
  const idOf = ({ holder, target }: Publication): string => `${holder}:${target}`;
  for (const publication of list) {
    const { target } = publication;
    const holder = model.services[publication.holder] ?? {};
    const keys = list.flatMap((other) => (idOf(other) === idOf(publication) ? other.keys : []));
    const onHost: Lease | undefined =
      holder.network_mode === "host" ? { port: target, range: [target, target] } : undefined;
    const found =
      leases[idOf(publication)] ??
      onHost ??
      (await lease(context, keys, replicasOf(holder), portKey(publication.service, target)));
    leases[idOf(publication)] = found;
    assigned.push({ ...publication, ...found });
  }
  if (list.length > 0) context.ledger.update((record) => Object.assign(record, { leases }));
  return assigned;
}

/** A lease as the run record has it. `host` is where this process dials published ports. */
export function publishedPort({ target, protocol, port, was }: LeasedPublication, host: string): PublishedPort {
  return { containerPort: target, protocol, host, port, was: formerPorts({ was }) };
}

async function lease(context: RunContext, keys: string[], replicas: number, key: string): Promise<Lease> {
  const { ports } = context;
  const named = namedPort(context, keys);
  for (;;) {
    const port = named ?? (await ports.lease(key));
    let [first, last] = [port, port];
    while (last - first + 1 < replicas && (await ports.leaseExact(last + 1))) last++;
    while (last - first + 1 < replicas && (await ports.leaseExact(first - 1))) first--;
    if (last - first + 1 >= replicas) return { port, range: [first, last] };
    if (named !== undefined) throw new Error(`${replicas} replicas need as many free ports around ${port}; run again`);
  }
}

/** One port under two names has two leases. The one that setup or the compose files have already seen wins. */
function namedPort({ namedPorts, loaded }: RunContext, keys: string[]): number | undefined {
  const named = keys.filter((key) => namedPorts.has(key));
  if (named.length < 2) return namedPorts.get(named[0] ?? "");
  const { setup, launch, test } = loaded.manifest.phases;
  const phases = { setup, launch, test: { ...test, actions: [], before: undefined, after: undefined } };
  const early = namedPortKeys({ apiVersion: "testenv/v1", repo: "", phases }).filter((key) => named.includes(key));
  if (early.length < 2) return namedPorts.get(early[0] ?? named[0] ?? "");
  throw new Failure(`{${early[0]}_port} and {${early[1]}_port} are the same port`, {
    at: AT_COMPOSE,
    help: "spell it one way in setup and launch",
  });
}
