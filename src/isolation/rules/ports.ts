import { type LeasedPublication, MOST_PORTS } from "../publications.js";
import type { Draft, Facts } from "../rule.js";

export function ports(draft: Draft, facts: Facts): void {
  for (const [name, service] of draft.services) {
    if ((service.ports?.length ?? 0) > MOST_PORTS) {
      draft.warn("ports", name, `publishes only its first ${MOST_PORTS} ports and those that the manifest addresses`);
    }
    delete service.ports;
  }
  for (const publication of facts.ports) {
    const { service, holder, target, protocol, range } = publication;
    const holding = draft.model.services[holder];
    // A namespace that is not the container's own has no ports to publish.
    if (holding === undefined || holding.network_mode !== undefined) continue;
    const published = range[0] === range[1] ? String(range[0]) : range.join("-");
    holding.ports ??= [];
    if (!holding.ports.some((port) => port.target === target && port.protocol === protocol)) {
      holding.ports.push({ target, published, protocol, host_ip: facts.bindAddress, mode: "ingress" });
    }
    draft.change(
      "ports",
      service,
      `port ${target}/${protocol} is published on ${facts.bindAddress}:${published}${why(publication)}`,
    );
  }
}

function why({ was, keys }: LeasedPublication): string {
  if (was.length > 0) return `, not on ${[...new Set(was)].join(" or ")}`;
  return keys.length > 0 ? ", since the manifest addresses it" : "";
}
