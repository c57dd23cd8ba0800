import type { RunContext } from "../context.js";
import { messageOf } from "../errors.js";
import { suggest } from "../manifest/nearest.js";
import { Ledger } from "../ownership/record.js";
import { providersOf } from "../providers/declarations.js";
import type { Instance } from "../providers/provider.js";
import { Session } from "../run/session.js";
import { LiveAssertionError, UnobservedAssertionError } from "./errors.js";

/** Every replica must hold. Resolves to the first. */
export async function assertLive(context: RunContext, name: string, status: string | undefined): Promise<Instance> {
  const { place, layout } = context.ledger.record;
  const instances = await observe(context, name).catch((cause: unknown) => {
    throw new UnobservedAssertionError(`could not look at ${name} in ${place.slot}: ${messageOf(cause)}`, { cause });
  });
  const [first] = instances;
  const services = layout?.services ?? {};
  if (first === undefined) {
    const hint = Object.hasOwn(services, name) ? "" : suggest(name, Object.keys(services));
    throw new LiveAssertionError(`${name} is absent from ${place.slot}${hint}`);
  }
  const provider = providersOf(context.loaded).find((it) => it.name === services[name]?.provider);
  for (const instance of instances) {
    const owner = instance.slot ?? (provider?.unlabelled ? place.slot : undefined);
    if (owner !== place.slot) {
      const marker = owner === undefined ? "no marker" : `the marker of ${owner}`;
      throw new LiveAssertionError(`${instance.name} carries ${marker}, not that of ${place.slot}`);
    }
    if (status !== undefined && status !== instance.status && status !== instance.health) {
      const found = [instance.status, instance.health].filter(Boolean).join(" and ");
      throw new LiveAssertionError(`${instance.name} is ${found}, not ${status}`);
    }
  }
  return first;
}

/** On a connection of its own, so that it also answers after `destroy()`. */
async function observe({ ledger, loaded }: RunContext, name: string): Promise<Instance[]> {
  const session = Session.attach(ledger, {}, loaded);
  try {
    await session.attachStack();
    const instances = (await session.stack?.observe(name)) ?? [];
    // A process leaves nothing to remove but its record.
    const isProcess = ledger.record.layout?.services[name]?.group !== undefined;
    const destroyed = isProcess && Ledger.open(ledger.record.place.scratch) === undefined;
    return destroyed ? instances.filter(({ status }) => status === "running") : instances;
  } finally {
    await session.close();
  }
}
