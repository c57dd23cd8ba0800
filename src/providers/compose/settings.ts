import type { RunContext } from "../../context.js";
import type { Layout } from "../layout.js";
import { findPublications } from "./leases.js";
import { resolveStack } from "./resolve.js";
import { settingsOf } from "./sources.js";

/** As `Provider.settings`. A service differs too when the manifest has come to address a port that it does not publish. */
export async function currentSettings(context: RunContext, { services }: Layout): Promise<Record<string, string>> {
  const { model, dormant } = await resolveStack(context);
  const starting = Object.fromEntries(Object.entries(model.services).filter(([name]) => !dormant.includes(name)));
  const { list, askImage } = await findPublications(context, { ...model, services: starting }, () => undefined);
  const portsOf = (service: string): number[] => services[service]?.ports.map((it) => it.containerPort) ?? [];
  const lacking = [
    ...list.flatMap(({ service, target }) => (portsOf(service).includes(target) ? [] : [service])),
    ...askImage.filter((service) => portsOf(service).length === 0),
  ];
  return { ...settingsOf(context, model), ...Object.fromEntries(lacking.map((service) => [service, "unpublished"])) };
}
