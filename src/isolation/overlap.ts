import type { IsolationCheckName } from "../manifest/schema/assertions.js";
import type { Claim, Claims } from "./claims.js";
import type { ForeignResources, HostPort, OtherContainer, UsedPath } from "./foreign.js";
import { COMPOSE_PROJECT } from "./labels.js";
import { isSystemPath, within } from "./paths.js";
import { holds, parseSubnet } from "./subnet.js";

export type SeparationCheck = Exclude<IsolationCheckName<"setup">, "allRequiredSecretsPresent">;

export interface Overlap {
  check: SeparationCheck;
  rule: string;
  service?: string;
  /** Follows "would", as in `mount the volume "shop_pgdata"`. */
  deed: string;
  /** Why that matters, in whole sentences. */
  why: string;
}

/** Everything that the claims have in common with what others own. */
export function overlapsOf(claims: Claims, others: ForeignResources): Overlap[] {
  const found: Overlap[] = [];
  const add = (check: SeparationCheck, rule: string, { service }: Partial<Claim>, deed: string, why: string): void => {
    if (!found.some((known) => known.deed === deed)) found.push({ check, rule, service, deed, why: why.trim() });
  };
  const user = (uses: (container: OtherContainer) => boolean): string => describeUser(others.containers.filter(uses));

  for (const name of claims.projects) {
    const inProject = ({ labels }: { labels: Record<string, string> }): boolean => labels[COMPOSE_PROJECT] === name;
    const member = [...others.containers, ...others.volumes, ...others.networks].find(inProject);
    if (member)
      add(
        "disjointDockerProject",
        "project",
        {},
        `act on the project "${name}"`,
        `That project is not the run's: it holds ${member.name}.`,
      );
  }
  for (const claim of claims.containers) {
    if (!others.containers.some(({ name }) => name === claim.name)) continue;
    add(
      "disjointDockerProject",
      "container-name",
      claim,
      `take the container name "${claim.name}"`,
      "A container has that name already, and -p does not change a container_name.",
    );
  }
  for (const claim of claims.joined) {
    const joined = others.containers.find(({ name, id }) => name === claim.name || id === claim.name);
    if (joined)
      add("disjointDockerProject", "namespace", claim, `join the container "${joined.name}"`, "It is not the run's.");
  }
  for (const claim of claims.tags) {
    if (others.tags.has(claim.name))
      add(
        "disjointDockerProject",
        "image",
        claim,
        `replace the image tag "${claim.name}"`,
        `${FIXED} Whoever starts that tag next gets the test's image, or none.`,
      );
  }
  for (const claim of claims.networks) {
    if (!others.networks.some(({ name }) => name === claim.name)) continue;
    add(
      "disjointDockerNetworks",
      "network",
      claim,
      `use the live network "${claim.name}"`,
      `${FIXED} ${user(({ networks }) => networks.includes(claim.name))}`,
    );
  }
  for (const claim of claims.subnets) {
    const holder = others.networks.find(
      ({ name, subnets }) =>
        !claims.networks.some((it) => it.name === name) && subnets.some((subnet) => meet(subnet, claim.name)),
    );
    if (holder)
      add(
        "disjointDockerNetworks",
        "subnet",
        claim,
        `take the subnet ${claim.name}`,
        `Network ${holder.name} has addresses in it.`,
      );
  }
  for (const claim of claims.volumes) {
    if (!others.volumes.some(({ name }) => name === claim.name)) continue;
    add(
      "disjointDockerVolumes",
      "volume",
      claim,
      `use the live volume "${claim.name}"`,
      `${FIXED} ${user(({ volumes }) => volumes.includes(claim.name))}`,
    );
  }
  for (const claim of claims.ports) {
    const why = user(({ ports }) => ports.some((port) => collide(port, claim)));
    if (why) add("disjointPortSpace", "ports", claim, `publish port ${claim.port}`, why);
  }
  for (const claim of claims.paths) {
    const used = others.paths.find((path) => reaches(claim.name, path));
    if (used)
      add(
        "disjointDataDir",
        "bind",
        claim,
        `write to ${claim.name}`,
        `${capitalised(used.user)} uses ${used.real === claim.name ? "it" : used.real}.`,
      );
  }
  return found;
}

const FIXED = "Its name is fixed, so -p does not separate it.";

/** A container that mounts `/` or `/tmp` whole, as a monitor does, has no stake in each folder below it. */
function reaches(written: string, used: UsedPath): boolean {
  if (within(used.real, written)) return true;
  return used.writable && within(written, used.real) && !isSystemPath(used.real) && used.real !== "/tmp";
}

function meet(...written: [string, string]): boolean {
  const [a, b] = written.map(parseSubnet);
  return a !== undefined && b !== undefined && (holds(a, b) || holds(b, a));
}

function collide(a: HostPort, b: HostPort): boolean {
  const everywhere = [a, b].some(({ address }) => ["", "0.0.0.0", "::"].includes(address));
  return a.port !== 0 && a.port === b.port && a.protocol === b.protocol && (everywhere || a.address === b.address);
}

function describeUser(users: OtherContainer[]): string {
  const running = users.find((container) => container.running);
  if (running) return `Container ${running.name} uses it now.`;
  return users[0] ? `The stopped container ${users[0].name} uses it.` : "";
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
