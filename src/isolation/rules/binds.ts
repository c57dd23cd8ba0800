import { join, relative } from "node:path";
import { chosenMode, modeOf, unwantedWithin } from "../bind-mode.js";
import { type ComposeModel, type ComposeMount, type ComposeService, escaped, literal } from "../model.js";
import { type HostPath, isHarmlessDevice, isSystemPath, shortPath, within } from "../paths.js";
import type { Draft, Facts, Hazard } from "../rule.js";

interface Bind {
  name: string;
  service: ComposeService;
  mount: ComposeMount;
  /** As the model has it. */
  source: string;
  host: HostPath;
}

/** Every host path that a model hands to a container. */
export function hostPathsOf({ services, configs, secrets, volumes }: ComposeModel): string[] {
  const mounts = Object.values(services).flatMap((service) => service.volumes ?? []);
  return [
    ...mounts.map(({ type, source }) => (type === "bind" ? source : undefined)),
    ...[...Object.values(configs ?? {}), ...Object.values(secrets ?? {})].map(({ file }) => file),
    ...Object.values(volumes ?? {}).map(({ driver_opts }) => driver_opts?.device),
  ].flatMap((path) => (path?.startsWith("/") ? [literal(path)] : []));
}

export function binds(draft: Draft, facts: Facts): void {
  const all = draft.services.flatMap(([name, service]) => bindsOf(name, service, draft.model, facts));
  for (const { name, mount, host } of all) {
    if (mount.read_only || chosenMode(host.real, facts) !== "readonly") continue;
    mount.read_only = true;
    draft.change("bind", name, `sees ${shortPath(host.real, facts.workdir)} read-only`);
  }
  const open = all.filter((bind) => {
    const hazard = hazardOf(bind, facts);
    if (hazard) draft.refuse(hazard);
    const own = facts.ownFolders.some((folder) => within(bind.host.real, folder));
    return !hazard && !own && !isHarmlessDevice(bind.source);
  });
  const written = open.filter(({ mount }) => !mount.read_only).map(({ host }) => host.real);
  const inRepo = (path: string): boolean => within(path, facts.repo.root);
  // A reader must see what the run's writers write; and the engine would make a missing folder on the host.
  const isPrivate = ({ host, mount }: Bind): boolean =>
    (host.kind === "missing" && !isSystemPath(host.real) && !host.real.startsWith("/etc/")) ||
    (mount.read_only && chosenMode(host.real, facts) === "empty") ||
    written.some((path) => within(host.real, path) && inRepo(path) === inRepo(host.real));
  const moved = open.filter((bind) => bind.mount.type === "bind" && isPrivate(bind));
  for (const bind of moved) makePrivate(draft, bind, facts);
  for (const bind of open) if (!moved.includes(bind)) keepReading(draft, bind, moved, facts);

  for (const path of facts.bindModes.keys()) {
    if (all.some(({ host }) => within(host.real, path) || within(path, host.real))) continue;
    draft.warn("bind", undefined, `binds names ${shortPath(path, facts.workdir)}, which no service mounts`);
  }
}

function bindsOf(name: string, service: ComposeService, model: ComposeModel, facts: Facts): Bind[] {
  const files = [
    ...(service.configs ?? []).map(({ source }) => model.configs?.[source]?.file),
    ...(service.secrets ?? []).map(({ source }) => model.secrets?.[source]?.file),
  ].map((source): ComposeMount => ({ type: "grant", source, target: "", read_only: true }));
  return [...(service.volumes ?? []).filter(({ type }) => type === "bind"), ...files].flatMap((mount) => {
    if (mount.source === undefined) return [];
    const source = literal(mount.source);
    return [{ name, service, mount, source, host: facts.paths.get(source) ?? { real: source, kind: "missing" } }];
  });
}

function hazardOf({ name, mount, source, host }: Bind, facts: Facts): Hazard | undefined {
  const chosen = chosenMode(host.real, facts);
  const entry = shortPath(source, facts.workdir);
  const hazard = (rule: string, message: string, mode?: string): Hazard => {
    const instead = mode && `write \`binds: { ${JSON.stringify(entry)}: ${mode} }\` under launch.compose`;
    return { rule, service: name, entry, message, instead };
  };
  const holding = (socket: string): string => (socket === host.real ? entry : `${entry}, which holds ${socket}`);
  if (chosen === "empty" || facts.ownFolders.some((folder) => within(host.real, folder))) return undefined;
  if (host.engineSocket) {
    return hazard(
      "engine-socket",
      `mounts ${holding(host.engineSocket)}: the engine's socket controls every container, read-only or not`,
    );
  }
  if (host.socket && (mount.read_only || host.kind === "socket")) {
    return hazard("socket", `mounts ${holding(host.socket)}: a socket leads to a program outside the run`, "empty");
  }
  if (mount.read_only || isHarmlessDevice(source)) return undefined;
  if (host.kind === "device") return hazard("device", `opens the host's device ${entry}`);
  const system = host.kind !== "file" && (isSystemPath(source) || isSystemPath(host.real));
  if (!system || chosen || within(host.real, facts.repo.root)) return undefined;
  return hazard("system-folder", `can write to the system folder ${entry}`, "readonly");
}

function makePrivate(draft: Draft, { name, mount, host }: Bind, facts: Facts): void {
  const { mode, usedBy } = modeOf(host, facts);
  const add = (source: string, how: "copy" | "empty"): void => {
    if (!draft.binds.some((bind) => bind.source === source)) {
      draft.binds.push({ source, mode: how, path: join(facts.copies, source) });
    }
  };
  add(host.real, mode);
  mount.source = escaped(join(facts.copies, host.real));
  delete mount.bind?.propagation;

  const shown = shortPath(host.real, facts.workdir);
  const toCopy = (path: string): string => `\`binds: { ${JSON.stringify(path)}: copy }\` copies it`;
  if (mode === "copy") draft.change("bind", name, `gets a private copy of ${shown}`);
  else if (usedBy === undefined) draft.change("bind", name, `gets a private, empty stand-in for ${shown}`);
  else
    draft.warn(
      "bind",
      name,
      `gets an empty stand-in for ${shown}: git does not track it and ${usedBy} uses it. ${toCopy(shown)}`,
    );
  for (const path of mode === "copy" ? unwantedWithin(host.real, facts) : []) {
    add(path, "empty");
    const inner = shortPath(path, facts.workdir);
    draft.change("bind", name, `its copy of ${shown} has an empty ${inner}; ${toCopy(inner)}`);
  }
}

/** A read-only bind stays on the host's own files, with the run's stand-ins laid over the parts that have one. */
function keepReading(draft: Draft, { name, service, mount, host }: Bind, moved: Bind[], facts: Facts): void {
  if (mount.bind?.selinux === "Z") {
    mount.bind.selinux = "z";
    draft.change("bind", name, `the SELinux label Z on ${mount.target} becomes z: Z would lock the live stack out`);
  }
  if (mount.type !== "bind") return;
  for (const inner of moved) {
    if (inner.mount.read_only || inner.host.kind === "missing" || !within(inner.host.real, host.real)) continue;
    const target = join(mount.target, escaped(relative(host.real, inner.host.real)));
    const covered = service.volumes?.some(
      (other) => other !== mount && within(target, other.target) && within(other.target, mount.target),
    );
    if (covered || !within(host.real, facts.repo.root) !== !within(inner.host.real, facts.repo.root)) continue;
    service.volumes?.push({ type: "bind", source: inner.mount.source, target, read_only: true });
  }
}
