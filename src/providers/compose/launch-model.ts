import { posix } from "node:path";
import type { ComposeModel, ComposeService } from "../../isolation/model.js";
import { reachedFrom, replicasOf } from "../../isolation/model.js";
import { FILES_LABEL, TRAITS_LABEL, type Trait } from "../../platforms/docker/containers/traits.js";

export interface Roles {
  /** Services that are created but never started: each is the template of its one-off containers. */
  dormant?: string[];
  /** Services whose compose file said to restart them always. */
  daemons?: string[];
}

/** From the model as the compose files have it. */
export function rolesOf({ model, dormant }: { model: ComposeModel; dormant: string[] }): Roles {
  const daemons = Object.keys(model.services).filter((name) =>
    /^(always|unless-stopped)$/.test(model.services[name]?.restart ?? ""),
  );
  return { dormant, daemons };
}

/** The model that Compose creates containers from, once its images are there. */
export function launchModel(model: ComposeModel, roles: Roles): { model: ComposeModel; dormant: Set<string> } {
  const dormant = new Set(roles.dormant);
  const services: ComposeModel["services"] = {};
  for (const [name, planned] of Object.entries(model.services)) {
    const files = copiedFiles(model, planned);
    const labels = { ...planned.labels, [TRAITS_LABEL]: traitsOf(model, name, roles).join(",") };
    const service: ComposeService = {
      ...planned,
      labels,
      ...(planned.build && { build: undefined, pull_policy: "never" }),
    };
    if (files.length > 0) service.labels = { ...labels, [FILES_LABEL]: JSON.stringify(files) };
    if (replicasOf(planned) === 0) dormant.add(name);
    services[name] = dormant.has(name) ? asTemplate(service) : service;
  }
  return { model: { ...model, services }, dormant };
}

/** The images that hooks run and that services mount, other than services' own, each as a service to pull. */
export function otherImages({ name, services }: ComposeModel): ComposeModel {
  const all = Object.values(services);
  const used = all.flatMap(({ pre_start = [], volumes = [] }) => [
    ...pre_start.flatMap(({ image }) => image ?? []),
    ...volumes.flatMap(({ type, source }) => (type === "image" && source) || []),
  ]);
  const others = [...new Set(used)].filter((image) => !all.some((service) => service.image === image));
  return { name, services: Object.fromEntries(others.map((image, index) => [`image-${index}`, { image }])) };
}

/** Compose runs hooks, and from version 5 copies files in, only when it starts the container itself. */
export function needsComposeToStart(service: ComposeService): boolean {
  return service.post_start !== undefined || "pre_start" in service || service.labels?.[FILES_LABEL] !== undefined;
}

/** A model of that one service, so that Compose waits for no other and starts no other. */
export function alone(model: ComposeModel, name: string): ComposeModel {
  const { depends_on, links, volumes_from, ...service } = model.services[name] ?? {};
  for (const key of ["network_mode", "ipc", "pid"] as const) {
    if (service[key]?.startsWith("service:")) service[key] = undefined;
  }
  return { ...model, services: { [name]: service } };
}

/** An empty volume is filled from the image of a container as that is created, so its other users must wait. */
export function sharesVolume(model: ComposeModel, name: string): boolean {
  const volumesOf = (service?: ComposeService): string[] =>
    service?.volumes?.flatMap(({ type, source }) => (type === "volume" && source) || []) ?? [];
  const own = volumesOf(model.services[name]);
  return Object.entries(model.services).some(
    ([other, service]) => other !== name && volumesOf(service).some((volume) => own.includes(volume)),
  );
}

/**
 * The services whose mounts and network may be set up while they wait for their dependencies, with no other service
 * the wiser. From then on their names resolve, which a service beside them could take for their start.
 */
export function preparable(model: ComposeModel): Set<string> {
  const all = Object.entries(model.services);
  const earlier = new Map(all.map(([name]) => [name, dependenciesOf(model, name)]));
  const writesFiles = all.some(([, { volumes }]) => volumes?.some((it) => it.type === "bind" && !it.read_only));
  const isApart = (name: string, service: ComposeService): boolean =>
    !sharesVolume(model, name) &&
    !service.volumes_from &&
    ![service.network_mode, service.ipc, service.pid].some((mode) => mode?.includes(":")) &&
    !(writesFiles && (service.volumes?.some(({ type }) => type === "bind") || service.secrets || service.configs));
  const isInLine = (name: string): boolean =>
    traitsOf(model, name, {}).includes("completes") ||
    all.every(([other]) => other === name || earlier.get(name)?.has(other) || earlier.get(other)?.has(name));
  const chosen = all.filter(
    ([name, service]) =>
      earlier.get(name)?.size && !needsComposeToStart(service) && isApart(name, service) && isInLine(name),
  );
  return new Set(chosen.map(([name]) => name));
}

/** Direct or not. */
export function dependenciesOf({ services }: ComposeModel, name: string): Set<string> {
  const direct = (service: string): string[] => Object.keys(services[service]?.depends_on ?? {});
  return new Set(reachedFrom(direct(name), direct));
}

function traitsOf(model: ComposeModel, name: string, { daemons }: Roles): Trait[] {
  const services = Object.values(model.services);
  const needs = services.flatMap(({ depends_on }) => depends_on?.[name] ?? []);
  const unrestarted = services.filter(({ restart }) => restart === "no");
  // Where every service says so, or a server does, it tells nothing.
  const byHabit = unrestarted.length === services.length || unrestarted.some(({ ports }) => ports?.length);
  const traits: Record<Trait, boolean | undefined> = {
    completes: needs.some(({ condition }) => condition === "service_completed_successfully"),
    optional: needs.length > 0 && needs.every(({ required }) => required === false),
    daemon: daemons?.includes(name),
    job: model.services[name]?.restart === "no" && !byHabit,
  };
  return (Object.keys(traits) as Trait[]).filter((trait) => traits[trait]);
}

/** Where the configs and secrets go that come from `content` or `environment`, and so are not mounted. */
function copiedFiles(model: ComposeModel, service: ComposeService): string[] {
  const folders = { configs: "/", secrets: "/run/secrets" };
  return (["configs", "secrets"] as const).flatMap((kind) =>
    (service[kind] ?? [])
      .filter(({ source }) => !model[kind]?.[source]?.file)
      .map(({ source, target }) => posix.resolve(folders[kind], target || source)),
  );
}

/** Should it be started, to have its files copied in, it ends at once. */
function asTemplate({ pre_start, post_start, scale, deploy, ...service }: ComposeService): ComposeService {
  return {
    ...service,
    deploy: deploy && { ...deploy, replicas: 1, restart_policy: undefined },
    ports: undefined,
    restart: "no",
    healthcheck: { disable: true },
    entrypoint: ["sh", "-c", ":"],
    command: [],
  };
}
