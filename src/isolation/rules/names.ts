import { type ComposeService, replicasOf } from "../model.js";
import type { Draft, Facts } from "../rule.js";

/** A reference by container name would find the live container: where it means one of ours, it names the service. */
export function containerReferences(draft: Draft, facts: Facts): void {
  const owners = new Map(
    draft.services.flatMap(([name, service]) => liveNames(name, service, facts).map((live) => [live, name])),
  );
  for (const [name, service] of draft.services) {
    const own = (container: string | undefined, attribute: string): string | undefined => {
      const owner = owners.get(container ?? "");
      if (owner === undefined) return undefined;
      draft.change("container-name", name, `${attribute} follows the run's own ${owner}, not container ${container}`);
      service.depends_on = { [owner]: { condition: "service_started", required: true }, ...service.depends_on };
      return owner;
    };
    for (const attribute of ["network_mode", "pid", "ipc"] as const) {
      const owner = own(/^container:(.+)/.exec(service[attribute] ?? "")?.[1], attribute);
      if (owner) service[attribute] = `service:${owner}`;
    }
    service.volumes_from &&= service.volumes_from.map((from) => {
      const [, container, mode = ""] = /^container:([^:]+)(:.*)?/.exec(from) ?? [];
      const owner = own(container, "volumes_from");
      return owner ? owner + mode : from;
    });
    for (const link of service.external_links ?? []) {
      const [container = link, alias = container] = link.split(":");
      const owner = draft.model.services[owners.get(container) ?? ""];
      if (owner) addAliases(owner, [alias]);
      else draft.warn("external-links", name, `the link to ${container} is dropped: that container is not the run's`);
    }
    delete service.external_links;
  }
}

/** Compose then names the container after the run. Whoever dials the old name reaches the run's own. */
export function containerNames(draft: Draft, facts: Facts): void {
  const text = JSON.stringify(draft.model);
  for (const [name, service] of draft.services) {
    const inUse = liveNames(name, service, facts).filter((live) => text.includes(live));
    addAliases(service, inUse);
    if (service.container_name === undefined) continue;
    const renamed = `${draft.model.name}-${name}-1`;
    draft.change(
      "container-name",
      name,
      `container ${service.container_name} becomes ${renamed}; the old name stays as an alias`,
    );
    delete service.container_name;
  }
}

function liveNames(name: string, service: ComposeService, { ownProject }: Facts): string[] {
  if (service.container_name !== undefined) return [service.container_name];
  if (ownProject === undefined || replicasOf(service) === 0) return [];
  return [`${ownProject}-${name}-1`, `${ownProject}_${name}_1`];
}

function addAliases({ networks = {} }: ComposeService, aliases: string[]): void {
  if (aliases.length === 0) return;
  for (const [key, attachment] of Object.entries(networks)) {
    networks[key] = { ...attachment, aliases: [...new Set([...(attachment?.aliases ?? []), ...aliases])] };
  }
}
