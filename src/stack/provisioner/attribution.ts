import type { ContainerSummary } from "../../docker/container-types.js";
import { COMPOSE_PROJECT, ROLE_LABEL } from "../../isolation/labels.js";
import type { Others } from "../../isolation/others.js";
import { within } from "../../isolation/paths.js";
import type { Place, RunRecord } from "../record.js";
import { realPath } from "../survey/host-paths.js";
import { type Inventory, nameOf } from "../survey/others.js";
import { carriesSlot, otherRunsProjects, slotNamed } from "./baseline.js";

const WORKING_DIR = "com.docker.compose.project.working_dir";

export interface Clues {
  place: Place;
  before: Others;
  /** The projects that the plain commands start. */
  planned: string[];
  reported: string | undefined;
}

export interface Attribution {
  /** Provably the run's: new, and named after the slot or started by a plain command. */
  made: Omit<RunRecord["made"], "images">;
  /** New projects that carry the slot. */
  ownProjects: string[];
  /** Where the stack is, whether or not it is provably the run's. */
  project: string | undefined;
  containers: ContainerSummary[];
  /** Projects that were there before, and gained a container that was started from the run's folders. */
  entered: string[];
}

/** Tells the launch's work from what bystanders did meanwhile. */
export function attribute(after: Inventory, { place, before, planned, reported }: Clues): Attribution {
  const named = slotNamed(place, after);
  const projectOf = ({ Labels }: { Labels: Record<string, string> | null }): string => Labels?.[COMPOSE_PROJECT] ?? "";
  const old = new Set(
    [...before.containers, ...before.networks, ...before.volumes].map(({ labels }) => labels[COMPOSE_PROJECT]),
  );
  const proven = (name: string, thing: { Labels: Record<string, string> | null }): boolean =>
    named(name, thing.Labels) || (planned.includes(projectOf(thing)) && !old.has(projectOf(thing)));

  const known = new Set(before.containers.map(({ id }) => id));
  const fresh = after.containers.filter(({ Id, Labels }) => !known.has(Id) && !Labels?.[ROLE_LABEL]);
  const ours = fresh.filter((container) => proven(nameOf(container), container));
  const onlyOurs = (uses: (container: ContainerSummary) => boolean): boolean => {
    const users = after.containers.filter(uses);
    return users.length > 0 && users.every((user) => ours.includes(user));
  };
  const networks = after.networks
    .filter(({ Name }) => !before.networks.some(({ name }) => name === Name))
    .filter(
      (it) => proven(it.Name, it) || onlyOurs(({ NetworkSettings }) => it.Name in (NetworkSettings?.Networks ?? {})),
    );
  const volumes = after.volumes
    .filter(({ Name, Labels }) => !Labels?.[ROLE_LABEL] && !before.volumes.some(({ name }) => name === Name))
    .filter(
      (it) => proven(it.Name, it) || onlyOurs(({ Mounts }) => (Mounts ?? []).some(({ Name }) => Name === it.Name)),
    );

  const theirs = otherRunsProjects(place, after);
  const nearby = fresh
    .filter(({ Labels }) => startedHere(Labels, place))
    .map(projectOf)
    .filter((project) => !theirs.includes(project));
  const ourProjects = [...new Set(ours.map(projectOf).filter(Boolean))];
  const [guess, rival] = new Set(nearby.filter((project) => !old.has(project)));
  const project =
    reported ?? planned.find((name) => ourProjects.includes(name)) ?? ourProjects[0] ?? (rival ? undefined : guess);
  return {
    made: {
      containers: ours.map(({ Id }) => Id),
      networks: networks.map(({ Id }) => Id),
      volumes: volumes.map(({ Name }) => Name),
    },
    ownProjects: ourProjects.filter((name) => carriesSlot(name, place) && !old.has(name)),
    project,
    containers: fresh.filter((container) => ours.includes(container) || projectOf(container) === project),
    entered: [...new Set(nearby.filter((name) => old.has(name)))],
  };
}

/** Whether Compose started a container from one of the run's folders. */
export function startedHere(labels: Record<string, string> | null, { src, workdir }: Place): boolean {
  const from = labels?.[WORKING_DIR];
  return from !== undefined && [src, workdir].some((folder) => within(realPath(from), realPath(folder)));
}
