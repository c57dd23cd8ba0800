import { counted } from "../result/counted.js";
import type { Finding } from "../result/schema.js";
import type { Claim, Claims } from "./claims.js";
import type { ForeignResources } from "./foreign.js";
import type { Overlap, SeparationCheck } from "./overlap.js";

const SHOWN_NAMES = 5;

/** Setup's isolation checks, each saying what was compared with what. */
export function separationOf(
  claims: Claims,
  others: ForeignResources,
  overlaps: Overlap[],
): Record<SeparationCheck, Finding> {
  const finding = (check: SeparationCheck, ours: string[], theirs: unknown[], kind: string): Finding => {
    const failed = overlaps
      .filter((overlap) => overlap.check === check)
      .map(({ deed, why }) => `The run would ${deed}. ${why}`);
    if (failed.length > 0) return { status: "fail", detail: [...new Set(failed)].join(" ") };
    const names = [...new Set(ours)];
    if (names.length === 0) return { status: "pass", detail: `the run takes no ${kind}; others have ${theirs.length}` };
    const rest = names.length > SHOWN_NAMES ? ` and ${names.length - SHOWN_NAMES} more` : "";
    return {
      status: "pass",
      detail: `compared ${names.slice(0, SHOWN_NAMES).join(", ")}${rest} with ${counted(theirs.length, kind)} of others`,
    };
  };
  const names = (list: Claim[]): string[] => list.map(({ name }) => name);
  const ports = claims.ports.flatMap(({ port }) => (port === 0 ? [] : [String(port)]));
  const published = new Set(others.containers.flatMap((it) => it.ports.map(({ port, protocol }) => port + protocol)));
  const named = [...claims.projects, ...names(claims.containers)];
  return {
    disjointDockerProject: finding("disjointDockerProject", named, others.containers, "container"),
    disjointDockerNetworks: finding("disjointDockerNetworks", names(claims.networks), others.networks, "network"),
    disjointDockerVolumes: finding("disjointDockerVolumes", names(claims.volumes), others.volumes, "volume"),
    disjointPortSpace: finding("disjointPortSpace", ports, [...published], "fixed port"),
    disjointDataDir: finding("disjointDataDir", names(claims.paths), others.paths, "host path"),
  };
}
