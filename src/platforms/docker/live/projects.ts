import { type ComposeModel, literal, networkName } from "../../../isolation/model.js";
import { within } from "../../../isolation/paths.js";
import { slug } from "../../../manifest/slug.js";
import type { ContainerSnapshot, Snapshot } from "./snapshot.js";

/** What the live stack is known by. */
export interface LiveClues {
  /** `live.project`. */
  project?: string;
  repo: string;
  src: string;
  /** The names that the compose files give their own project. */
  ownProjects: string[];
  /** The run's own projects, which may carry no label of ours. */
  runProjects?: string[];
  /** `src` in each worktree and clone of the repository. */
  checkouts?: string[];
  fixed?: FixedNames;
}

/** The names in the compose files that no project name changes. */
export interface FixedNames {
  containers: string[];
  volumes: FixedName[];
  networks: FixedName[];
}

interface FixedName {
  name: string;
  external: boolean;
  /** The services that use it. */
  services: string[];
}

/** A shorter slot could be part of any project's name by chance. */
const TELLING_SLOT = 8;

/** The Compose projects of the live stack, whether it runs, is stopped, or is down with its volumes left. */
export function liveProjects(engine: Snapshot, clues: LiveClues): string[] {
  if (clues.project !== undefined) return presentProjects(engine).filter((project) => project === clues.project);
  const names = new Set([clues.repo, clues.repo.replace(/.*\//, ""), ...clues.ownProjects].map(bare));
  const folders = [clues.src, ...(clues.checkouts ?? [])];
  const startedHere = engine.containers.filter(({ folder = "" }) => folders.some((src) => within(folder, src)));
  const found = new Set([...startedHere, ...holdersOf(engine, clues.fixed)].map(({ project }) => project));
  return othersProjects(engine, clues).filter((project) => names.has(bare(project)) || found.has(project));
}

/** The projects that these clues show to be neither live nor a run's. More clues may show them to be live. */
export function unsettledProjects(engine: Snapshot, clues: LiveClues): string[] {
  if (clues.project !== undefined) return [];
  const live = liveProjects(engine, clues);
  return othersProjects(engine, clues).filter((project) => !live.includes(project));
}

export function fixedNames(model: ComposeModel): FixedNames {
  const services = Object.entries(model.services);
  const volumes = Object.entries(model.volumes ?? {}).map(([key, volume]) => ({
    name: literal(volume?.name ?? `${model.name}_${key}`),
    external: Boolean(volume?.external),
    services: services.filter(([, it]) => it.volumes?.some(({ source }) => source === key)).map(([name]) => name),
  }));
  const networks = Object.entries(model.networks ?? {}).map(([key, network]) => ({
    name: literal(networkName(model, key)),
    external: Boolean(network?.external),
    services: services.filter(([, it]) => key in (it.networks ?? {})).map(([name]) => name),
  }));
  return { containers: services.flatMap(([, { container_name }]) => container_name ?? []), volumes, networks };
}

/**
 * What has one of the stack's fixed names. Neighbours share things too, such as a proxy's network or its certificates:
 * so an external network tells nothing, and what may be shared counts only in the hands of a service of the same name.
 */
function holdersOf(engine: Snapshot, fixed: FixedNames | undefined): { project?: string }[] {
  if (fixed === undefined) return [];
  const [volumes, networks] = [fixed.volumes, fixed.networks].map((all) => all.filter(({ external }) => !external));
  const holds = ({ name, service, volumes: mounted, endpoints }: ContainerSnapshot): boolean =>
    fixed.containers.includes(name) ||
    fixed.volumes.some((it) => mounted.includes(it.name) && (!it.external || it.services.includes(service))) ||
    fixed.networks.some((it) => !it.external && it.name in endpoints && it.services.includes(service));
  return [
    ...engine.containers.filter(holds),
    ...engine.volumes.filter(({ name }) => volumes?.some((it) => it.name === name)),
    ...engine.networks.filter(({ name }) => networks?.some((it) => it.name === name)),
  ];
}

function presentProjects({ containers, networks, volumes }: Snapshot): string[] {
  return [...new Set([...containers, ...networks, ...volumes].flatMap(({ project }) => project || []))].sort();
}

/** Those that are no run's. */
function othersProjects(engine: Snapshot, { repo, runProjects = [] }: LiveClues): string[] {
  const marks = engine.volumes.flatMap((volume) => volume.marks ?? []);
  // A run's one-off container may bear the live project's label, from the image that it runs.
  const labelled = engine.containers.filter(({ slot, oneOff }) => slot && !oneOff);
  const owned = new Set([...runProjects, ...[...marks, ...labelled].map(({ project }) => project)]);
  const isRun = (project: string): boolean =>
    owned.has(project) ||
    project.startsWith(`${slug(repo)}-test-`) ||
    marks.some(({ slot }) => slot.length >= TELLING_SLOT && project.includes(slot));
  return presentProjects(engine).filter((project) => !isRun(project));
}

/** Says how the live stack was looked for, to follow "there is no". */
export function describeClues({ project, repo, src, ownProjects }: LiveClues): string {
  if (project !== undefined) return `Compose project "${project}" (live.project)`;
  const names = [...new Set([repo, ...ownProjects])].map((name) => `"${name}"`).join(" or ");
  return `Compose project that is named like ${names}, was started from ${src} or another checkout, or has the stack's fixed names`;
}

/** What belongs to these projects, or is used by their containers, less what only ignored services use. */
export function livePart(engine: Snapshot, projects: string[], ignore: string[]): Snapshot {
  const members = engine.containers.filter(({ project, oneOff }) => projects.includes(project) && !oneOff);
  const containers = members.filter(({ service }) => !ignore.includes(service));
  const ignoredVolumes = new Set(members.flatMap(({ service, volumes }) => (ignore.includes(service) ? volumes : [])));
  const volumes = new Set(containers.flatMap((container) => container.volumes));
  const networks = new Set(containers.flatMap(({ endpoints }) => Object.keys(endpoints)));
  const tags = new Set(containers.map(({ detail }) => detail?.tag));
  const isMember = (project = ""): boolean => projects.includes(project);
  return {
    containers,
    networks: engine.networks.filter(({ name, project }) => networks.has(name) || isMember(project)),
    volumes: engine.volumes.filter(
      ({ name, project }) => volumes.has(name) || (isMember(project) && !ignoredVolumes.has(name)),
    ),
    tags: Object.fromEntries(Object.entries(engine.tags).filter(([tag]) => tags.has(tag))),
  };
}

/** Compose drops from a folder's name what a project's name cannot hold, so `My.Shop` is `myshop`. */
function bare(name: string): string {
  return slug(name, name.length).replaceAll("-", "");
}
