import { slug } from "../manifest/slug.js";
import { within } from "./paths.js";
import type { Snapshot } from "./snapshot.js";

/** What the live stack is known by. */
export interface LiveClues {
  /** `live.project`. */
  project?: string;
  repo: string;
  src: string;
  /** The names that the compose files give their own project. */
  ownProjects: string[];
}

/** A shorter slot could be part of any project's name by chance. */
const TELLING_SLOT = 8;

/** The Compose projects of the live stack, whether it runs, is stopped, or is down with its volumes left. */
export function liveProjects(engine: Snapshot, clues: LiveClues): string[] {
  const things = [...engine.containers, ...engine.networks, ...engine.volumes];
  const present = [...new Set(things.flatMap(({ project }) => project ?? []))].sort();
  if (clues.project !== undefined) return present.filter((project) => project === clues.project);

  const marks = engine.volumes.flatMap((volume) => volume.marks ?? []);
  const owned = new Set([...marks, ...engine.containers.filter(({ slot }) => slot)].map(({ project }) => project));
  const isRun = (project: string): boolean =>
    owned.has(project) ||
    project.startsWith(`${slug(clues.repo)}-test-`) ||
    marks.some(({ slot }) => slot.length >= TELLING_SLOT && project.includes(slot));
  const names = new Set([clues.repo, clues.repo.replace(/.*\//, ""), ...clues.ownProjects].map(bare));
  const startedHere = new Set(
    engine.containers.filter(({ folder = "" }) => within(folder, clues.src)).map(({ project }) => project),
  );
  return present.filter((project) => !isRun(project) && (names.has(bare(project)) || startedHere.has(project)));
}

/** Says how the live stack was looked for, to follow "there is no". */
export function describeClues({ project, repo, src, ownProjects }: LiveClues): string {
  if (project !== undefined) return `Compose project "${project}" (live.project)`;
  const names = [...new Set([repo, ...ownProjects])].map((name) => `"${name}"`).join(" or ");
  return `Compose project named like ${names} or started from ${src}`;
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
