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
/** The Compose projects of the live stack, whether it runs, is stopped, or is down with its volumes left. */
export declare function liveProjects(engine: Snapshot, clues: LiveClues): string[];
/** Says how the live stack was looked for, to follow "there is no". */
export declare function describeClues({ project, repo, src, ownProjects }: LiveClues): string;
/** What belongs to these projects, or is used by their containers, less what only ignored services use. */
export declare function livePart(engine: Snapshot, projects: string[], ignore: string[]): Snapshot;
