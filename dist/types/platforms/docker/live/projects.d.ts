import { type ComposeModel } from "../../../isolation/model.js";
import type { Snapshot } from "./snapshot.js";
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
/** The Compose projects of the live stack, whether it runs, is stopped, or is down with its volumes left. */
export declare function liveProjects(engine: Snapshot, clues: LiveClues): string[];
/** The projects that these clues show to be neither live nor a run's. More clues may show them to be live. */
export declare function unsettledProjects(engine: Snapshot, clues: LiveClues): string[];
export declare function fixedNames(model: ComposeModel): FixedNames;
/** Says how the live stack was looked for, to follow "there is no". */
export declare function describeClues({ project, repo, src, ownProjects }: LiveClues): string;
/** What belongs to these projects, or is used by their containers, less what only ignored services use. */
export declare function livePart(engine: Snapshot, projects: string[], ignore: string[]): Snapshot;
export {};
