import type { Claims } from "../../isolation/claims.js";
import type { Overlap } from "../../isolation/overlap.js";
import { within } from "../../isolation/paths.js";
import type { RunContext } from "../context.js";
import { realPath } from "../survey/host-paths.js";

const OWN: Record<string, string> = {
  project: "project",
  "container-name": "container names",
  namespace: "containers",
  image: "image tags",
  network: "network",
  subnet: "subnet",
  volume: "volume",
  ports: "ports",
  bind: "copy of that path",
};

export function wayOut({ rule }: Overlap): string {
  const first = rule === "project" ? "leave -p out or put {slot} in it; or " : "";
  return `${first}write \`launch: { compose: compose.yaml }\` and testenv gives the run its own ${OWN[rule]}`;
}

/** A check that the manifest switches off accepts that kind of overlap. Acting on another's project never is. */
export function isAccepted({ loaded }: RunContext, { check }: Overlap): boolean {
  return check !== "disjointDockerProject" && loaded.manifest.phases.setup?.isolationChecks?.[check] === false;
}

export function withoutOwnPaths({ place }: RunContext, claims: Claims): Claims {
  const scratch = realPath(place.scratch);
  return { ...claims, paths: claims.paths.filter(({ name }) => !within(name, scratch)) };
}
