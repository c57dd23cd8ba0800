import { type ProcessEntry } from "./process-table.js";
/** A process that we started, with what tells it from a later one of the same id. Most lead a group of their own. */
export interface Group {
    pid: number;
    startTime: string;
    /** What `markLine` gave all its descendants, by which a daemon among them is known. */
    mark?: string;
}
export declare function newMark(): string;
/**
 * Shell code that sets the limit on file locks, which Linux no longer enforces. Unlike a group, a parent or an open
 * file, a limit stays with a process that turns itself into a daemon. dash calls it -w, and other shells -x.
 */
export declare function markLine(mark: string): string;
export declare function identify(pid: number): Group;
/** The groups of one run, in a file that is only appended to: a thousand commands write two thousand short lines. */
export declare class GroupFile {
    private readonly path;
    constructor(path: string);
    add({ pid, startTime, mark }: Group): void;
    /** For a group that was seen empty, whose id the system may now give to a stranger. */
    forget({ pid }: Group): void;
    read(): Group[];
}
/** Ends the groups and every descendant, also those that left the group. Resolves to the ids that survive. */
export declare function endGroups(groups: Group[]): Promise<number[]>;
/** The living processes of the groups, and their descendants. Never this process. */
export declare function members(groups: Group[]): ProcessEntry[];
