import { type Claim, type Claims, claimsOf, noClaims } from "../../isolation/claims.js";
import { fullTag } from "../../isolation/foreign.js";
import type { ComposeModel } from "../../isolation/model.js";
import type { HostPath } from "../../isolation/paths.js";
import { refreshesImage, tagsOf } from "../../isolation/rules/images.js";
import { type Invocation, valuesOf } from "../../platforms/docker/engine/compose-args.js";

export const STARTING = ["up", "create", "run", "watch"];
export const LOOKING = [
  "",
  "ps",
  "logs",
  "config",
  "convert",
  "port",
  "ls",
  "images",
  "top",
  "version",
  "events",
  "stats",
  "wait",
];

/** What this one command would take, change or remove. */
export function commandClaims(
  invocation: Invocation,
  model: ComposeModel,
  paths: ReadonlyMap<string, HostPath>,
): Claims {
  const { verb, options, services } = invocation;
  const has = (...wanted: string[]): boolean => wanted.some((option) => options.includes(option));
  const tags = movedTags(invocation, model);
  if (verb === "build" || verb === "pull") return { ...noClaims(), tags };
  if (STARTING.includes(verb)) {
    const claims = { ...claimsOf(model, paths), tags };
    if (verb !== "run") return claims;
    // A one-off has a name of its own and, unless asked, no ports.
    const isDependency = ({ service }: { service?: string }): boolean => service !== services[0];
    const ports = claims.ports.filter((port) => isDependency(port) || has("--service-ports", "-P"));
    return { ...claims, ports, containers: claims.containers.filter(isDependency) };
  }
  if (verb !== "down") return { ...noClaims(), projects: [model.name] };
  const removed = (things: ComposeModel["volumes"] = {}): Claim[] =>
    Object.values(things).flatMap(({ name, external }) => (name && !external ? [{ name }] : []));
  const volumes = has("-v", "--volumes") ? removed(model.volumes) : [];
  return { ...noClaims(), projects: [model.name], networks: removed(model.networks), volumes, tags };
}

function movedTags({ verb, options }: Invocation, model: ComposeModel): Claim[] {
  const [pull, rmi] = ["--pull", "--rmi"].map((flag) => valuesOf(options, flag).at(-1));
  return Object.entries(model.services).flatMap(([service, definition]) => {
    const { build, image, pull_policy } = definition;
    const starts = STARTING.includes(verb);
    const builds = verb === "build" || (starts && (options.includes("--build") || pull_policy === "build"));
    const pulls = starts && (pull === "always" || (pull === undefined && refreshesImage(definition)));
    const replaced = image !== undefined && (pulls || (verb === "pull" && !build) || rmi === "all");
    const names = [...(builds ? tagsOf(service, definition, model.name) : []), ...(replaced ? [fullTag(image)] : [])];
    return names.map((name) => ({ name, service }));
  });
}
