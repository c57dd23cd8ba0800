import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { write } from "./support.mjs";

const KEPT_PATHS = /^\/(etc\/localtime|dev\/)/;

/**
 * The same stack with nothing to pull: every name, port, mount, network and dependency stays, while each program
 * becomes a small web server and each host path outside the repo moves under `outside`.
 */
export function standIn(original, repo, outside) {
  const model = structuredClone(original);
  const move = (path) =>
    path.startsWith(`${repo}/`) || path === repo || KEPT_PATHS.test(path) ? path : join(outside, path);
  const services = Object.entries(model.services);
  const builtTags = services.flatMap(([, { build, image }]) => (build && image ? [image] : []));
  const awaited = services.flatMap(([, { depends_on = {} }]) => Object.entries(depends_on));
  write(repo, { "stand-in/Dockerfile": "FROM testbox:1\n" });

  for (const [name, service] of services) {
    const isOneShot = awaited.some(
      ([other, { condition }]) => other === name && condition === "service_completed_successfully",
    );
    const isWatched =
      service.healthcheck ||
      awaited.some(([other, { condition }]) => other === name && condition === "service_healthy");
    for (const attribute of ["entrypoint", "user", "working_dir", "platform", "pull_policy", "healthcheck"])
      delete service[attribute];
    if (service.build) service.build = { context: join(repo, "stand-in") };
    else if (!builtTags.includes(service.image)) service.image = "testbox:1";
    service.command = isOneShot ? ["true"] : ["httpd", "-f", "-h", "/www", "-p", String(firstPort(service) ?? 80)];
    if (isWatched && !isOneShot) service.healthcheck = { test: ["CMD", "true"], interval: "1s" };
    for (const mount of (service.volumes ?? []).filter(({ type }) => type === "bind")) {
      mount.source = provide(move(mount.source));
    }
  }
  // Compose names these after the project: that must not become a fixed name.
  for (const kind of ["networks", "volumes", "secrets", "configs"]) {
    for (const [key, thing] of Object.entries(model[kind] ?? {})) {
      if (thing.name === `${model.name}_${key}`) delete thing.name;
      if (thing.file) thing.file = provide(move(thing.file));
      if (thing.driver_opts?.device) thing.driver_opts.device = provide(move(thing.driver_opts.device));
    }
  }
  // A mount inside a read-only one needs its place to be there already.
  for (const [, { volumes = [] }] of services) {
    for (const outer of volumes.filter(({ type, read_only }) => type === "bind" && read_only)) {
      for (const { target } of volumes.filter((inner) => inner.target.startsWith(`${outer.target}/`))) {
        provide(outer.source + target.slice(outer.target.length));
      }
    }
  }
  return model;
}

export function firstPort({ ports = [] }) {
  return ports.find(({ protocol }) => protocol === "tcp")?.target;
}

/** The corpus holds only compose files, so what they mount is made up: a file where the name looks like one. */
function provide(path) {
  if (existsSync(path)) return path;
  if (/^.+\.\w+$|^Caddyfile$/.test(basename(path))) write("/", { [path]: "live\n" });
  else write(path, { file: "live\n" });
  return path;
}
