import { escaped, type Labels } from "../model.js";
import type { Draft, Facts } from "../rule.js";

/** Proxies, schedulers, updaters and monitors that act on any container of the engine with such a label. */
const WATCHED =
  /^(traefik|caddy(_\d+)?|com\.github\.nginx-proxy|tsdproxy|docktail|pangolin|dockflare|sablier|swag|ofelia|chadburn|autoheal|deunhealth|com\.centurylinklabs\.watchtower|diun|wud|docker-volume-backup|homepage|kuma|prometheus(\.io)?|com\.datadoghq\.ad|co\.elastic)([./_]|$)/;

/** These two act on every container that does not opt out. */
const OPT_OUT = { "traefik.enable": "false", "com.centurylinklabs.watchtower.enable": "false" };

const NGINX_PROXY = /nginx-proxy|docker-gen|acme-companion/;
const NGINX_PROXY_VARIABLES = ["VIRTUAL_HOST", "VIRTUAL_HOST_MULTIPORTS", "LETSENCRYPT_HOST", "ACME_HOST"];

export function proxyLabels(draft: Draft, { others }: Facts): void {
  // nginx-proxy reads variables, which the service itself may need: they go only when there is one to read them.
  const nginxProxy = others.containers.some(({ image }) => NGINX_PROXY.test(image));
  for (const [name, service] of draft.services) {
    if (draft.shares(name, "labels")) continue;
    const { labels = {}, environment = {} } = service;
    const watched = Object.keys(labels).filter((label) => WATCHED.test(label));
    const read = nginxProxy ? NGINX_PROXY_VARIABLES.filter((variable) => variable in environment) : [];
    for (const label of watched) delete labels[label];
    for (const variable of read) delete environment[variable];
    service.labels = { ...labels, ...OPT_OUT };
    const dropped = [...new Set(watched.map((label) => `${WATCHED.exec(label)?.[1]} labels`)), ...read];
    if (dropped.length === 0) continue;
    draft.change("labels", name, `loses its ${dropped.join(", ")}, on which a live proxy or agent would act`);
  }
}

export function ownership(draft: Draft, facts: Facts): void {
  const labels: Labels = Object.fromEntries(Object.entries(facts.labels).map(([name, text]) => [name, escaped(text)]));
  const { networks = {}, volumes = {} } = draft.model;
  const made = [
    ...draft.services.flatMap(([, service]) => (service.build ? [service, service.build] : [service])),
    ...[...Object.values(networks), ...Object.values(volumes)].filter(({ external }) => !external),
  ];
  for (const thing of made) thing.labels = { ...thing.labels, ...labels };
}
