import { compareText } from "../../../host/text-order.js";
import { type ComposeModel, type ComposeService, literal, reachedFrom, replicasOf } from "../../../isolation/model.js";
import { isHarmlessDevice, isSystemPath } from "../../../isolation/paths.js";

const HOST_NAME = /host-gateway|\.(docker|containers|lima)\.internal\b/;

/**
 * The point of a launch at which a checkpoint is saved: the one-shots have ended, and what depends on them has not
 * started. So an application starts once in every run, on the same data, and never sees its database restart.
 */
export interface SavePoint {
  /** They run before it, or not at all. */
  oneShots: string[];
  /** The other services that run before it: what the one-shots depend on, and what has nothing to do with them. */
  servers: string[];
  /** Those of the servers that a one-shot depends on. */
  needed: string[];
  /** By service, why it runs after it. Its dependants do too. */
  afterSave: Record<string, string>;
}

export interface SavePointFacts {
  /** As the compose files have it. */
  written: ComposeModel;
  /** Isolated. */
  model: ComposeModel;
  dormant: string[];
  jobs: string[];
  /** What differs in each run, by what to call it. */
  runValues: [what: string, value: string][];
  /** What earlier runs found out. */
  exclusions: Record<string, string>;
  kindOf(path: string): string;
}

export function savePointOf(facts: SavePointFacts): SavePoint {
  const { model, dormant, jobs, exclusions } = facts;
  const starting = Object.entries(model.services).filter(([name, it]) => !dormant.includes(name) && replicasOf(it) > 0);
  const services = new Map(starting.sort(([a], [b]) => compareText(a, b)));
  const needsOf = (name: string): string[] =>
    Object.keys(services.get(name)?.depends_on ?? {}).filter((other) => services.has(other));
  const isOneShot = (name: string): boolean =>
    jobs.includes(name) ||
    starting.some(([, { depends_on }]) => depends_on?.[name]?.condition === "service_completed_successfully");
  const ancestorsOf = (names: string[]): string[] => reachedFrom(names.flatMap(needsOf), needsOf);

  const afterSave: SavePoint["afterSave"] = {};
  for (const [name, service] of services) {
    const callsHost =
      isOneShot(name) && HOST_NAME.test(JSON.stringify([service.environment, service.command, service.extra_hosts]));
    const why = exclusions[name] ?? obstacleOf(name, service, facts) ?? (callsHost ? "may call the host" : undefined);
    if (why !== undefined) afterSave[name] = why;
  }
  const all = [...services.keys()];
  const followsOneShot = (name: string): boolean => !isOneShot(name) && ancestorsOf([name]).some(isOneShot);
  const isBeforeSave = (name: string): boolean =>
    [name, ...ancestorsOf([name])].every((it) => afterSave[it] === undefined && !followsOneShot(it));
  const oneShots = all.filter((name) => isOneShot(name) && isBeforeSave(name));
  const needed = ancestorsOf(oneShots).filter((name) => !isOneShot(name));
  const written = oneShots.flatMap((name) => writableSources(services.get(name)));
  const named = JSON.stringify(
    oneShots.map((name) => [services.get(name)?.command, Object.values(services.get(name)?.environment ?? {})]),
  );
  // What it wrote would be saved as theirs. One that they name may be a database that they wait for by themselves.
  const mustWait = (name: string): boolean =>
    writableSources(services.get(name)).some((it) => written.includes(it)) && !holdsWord(named, name);
  const isApart = (name: string): boolean => needsOf(name).length === 0 && isBeforeSave(name) && !mustWait(name);
  const servers = all.filter((name) => !isOneShot(name) && (needed.includes(name) || isApart(name)));
  for (const name of all.filter((it) => isOneShot(it) && !oneShots.includes(it))) {
    const ancestors = ancestorsOf([name]);
    const cause = ancestors.find((it) => afterSave[it] !== undefined);
    afterSave[name] ??= cause
      ? `depends on ${cause}, which ${afterSave[cause]}`
      : `depends on ${ancestors.find(followsOneShot)}, which starts after the checkpoint`;
  }
  return { oneShots, servers, needed, afterSave };
}

/** Why no checkpoint could stand for what this service does. It follows the service's name. */
function obstacleOf(name: string, service: ComposeService, facts: SavePointFacts): string | undefined {
  const { written, model, runValues, kindOf } = facts;
  const original = written.services[name] ?? {};
  if (service.pre_start || service.post_start) return "has hooks, which run at every start";
  const given = JSON.stringify(settingsOf(original, written));
  const value = runValues.find(([, text]) => holdsWord(given, text));
  if (value) return `is given ${value[0]}`;
  const variables = Object.entries(original.environment ?? {});
  const isRewritten =
    variables.some(([key, text]) => (service.environment?.[key] ?? text) !== text) ||
    JSON.stringify([original.command, original.entrypoint]) !== JSON.stringify([service.command, service.entrypoint]);
  if (isRewritten || given.includes("testenv-placeholder-")) return "is given an address or a credential of the run's";

  const joined = [service.network_mode, service.pid, service.ipc, ...(service.volumes_from ?? [])];
  const isOutside =
    joined.some((it) => /^(host$|container:)/.test(it ?? "")) ||
    Object.keys(service.networks ?? {}).some((key) => model.networks?.[key]?.external);
  if (isOutside || service.use_api_socket) return "is joined to something outside the run";
  const paths = (service.volumes ?? []).flatMap(({ type, source = "" }) => (type === "bind" ? literal(source) : []));
  const opaque = paths.find((path) => {
    const kind = kindOf(path);
    return (
      kind === "socket" || (kind === "device" && !isHarmlessDevice(path)) || (kind === "folder" && isSystemPath(path))
    );
  });
  return opaque && `mounts ${opaque}, of which no key can tell whether it changed`;
}

/** All that the compose files say of a service, less its names, host ports and paths: those differ by run and clone. */
export function settingsOf(service: ComposeService, model: ComposeModel): Record<string, unknown> {
  const { image, container_name, build, ports, volumes, label_file, develop, profiles, ...rest } = service;
  const granted = (["configs", "secrets"] as const).flatMap((kind) =>
    (service[kind] ?? []).map(({ source }) => model[kind]?.[source]?.content),
  );
  return {
    ...rest,
    env_file: undefined,
    build: build && { args: build.args, target: build.target, secrets: "secrets" in build ? build.secrets : undefined },
    ports: ports?.map(({ target, protocol }) => ({ target, protocol })),
    volumes: volumes?.map((mount) => (mount.type === "volume" ? mount : { ...mount, source: undefined })),
    "configs' content": granted.some(Boolean) ? granted : undefined,
  };
}

function writableSources(service: ComposeService | undefined): string[] {
  return service?.volumes?.flatMap(({ source, read_only }) => (!read_only && source) || []) ?? [];
}

function holdsWord(text: string, word: string): boolean {
  const parts = text.split(word);
  return parts.slice(1).some((after, at) => !/[a-z\d]$/i.test(parts[at] ?? "") && !/^[a-z\d]/i.test(after));
}
