import * as fs from "node:fs";
import type { RunContext } from "../../context.js";
import type { Facts, PrivateBind } from "../../isolation/rule.js";
/** What any process of the run needs to carry changes between the user's files and the copies. */
export interface Copies {
    root: string;
    /** `wasMissing`: empty for that reason alone, so it gets what a command makes there later. */
    binds: (PrivateBind & {
        wasMissing: boolean;
    })[];
    /** The paths that the manifest's `binds` speaks for. */
    chosen: [path: string, mode: string][];
    /** When the first was made, in milliseconds since the epoch. */
    made: number;
    /** When they were last refreshed. */
    at: number;
    /** By its path on the host, each file that was carried either way, with both sides' change times just after. */
    carried: Record<string, {
        source: number;
        copy: number;
    }>;
    /** The files that the user was told stay in the copies. */
    withheld?: string[];
    overlays: Overlay[];
}
/** A stand-in whose large parts are not copied, but show through from the user's files. */
export interface Overlay {
    source: string;
    /** A link that only the engine can follow. */
    path: string;
    /** Where this process finds the stand-in. */
    merged: string;
    /** The stand-in less what shows through. Only to be read. */
    upper: string;
    /** Moving a folder there is the quick way to remove it. */
    trash: string;
    /** The sources that show through. */
    parts: string[];
    /** A file of all that the parts held at the start: `INODE PATH`, with an inode for folders only, or -1 in doubt. */
    listing: string;
    /** The paths in the parts that no longer show through. */
    replaced: string[];
}
/** File times come from a coarser clock than ours. */
export declare const CLOCK_SLACK_MS = 50;
/** Call it as the copying starts. What was decided for a path stays, whatever has appeared there since. */
export declare function noteCopies(context: RunContext, { repo, bindModes }: Pick<Facts, "repo" | "bindModes">, wanted: PrivateBind[]): Promise<void>;
/** One piece of work at a time. What it changes in the note is saved. */
export declare function withCopies(context: RunContext, work: (copies: Copies) => Promise<void>, first?: Copies): Promise<void>;
export declare function readCopies(context: Pick<RunContext, "place">): Copies | undefined;
/** The tracked files as of the last refresh. They may be very many, and so are not in the note, which is read often. */
export declare function trackedBefore(context: RunContext): string[];
export declare function noteTracked(context: RunContext, files: string[]): void;
/**
 * Notes what has just been copied for these binds, before a container can add to it. Times cannot tell that later: what
 * is restored or unpacked there has old ones too.
 */
export declare function noteFirstCopied(context: RunContext, tops: PrivateBind[], inUse: PrivateBind[]): void;
export declare function firstCopied(context: RunContext): string[];
/** Whether the path has its place in a stand-in already. */
export declare function isCopied(copies: Copies | undefined, path: string): boolean;
/** The nearest of the binds that holds this one. */
export declare function parentOf({ source }: {
    source: string;
}, binds: PrivateBind[]): PrivateBind | undefined;
/** The innermost bind that is or holds the path. */
export declare function bindAt({ binds }: Copies, path: string): Copies["binds"][number] | undefined;
/** The innermost stand-in that is or holds the path. */
export declare function standInAt(copies: Copies | undefined, path: string): Copies["binds"][number] | undefined;
/** The user's path for which a path of a stand-in stands. Empty for any other. */
export declare function sourceOf({ binds }: Copies, path: string): string;
/** Where this process finds a path of a stand-in. */
export declare function reachable(copies: Pick<Copies, "overlays"> | undefined, path: string): string;
/** Whether the way to a folder of a stand-in has a link. A container may have left one, which on the host leads anywhere. */
export declare function hasLinkOnWay(copies: Pick<Copies, "overlays">, folder: string): boolean;
/** Walks what was copied or written to a stand-in, and none of what shows through. The paths are below `bind.path`. */
export declare function ownEntries(copies: Copies, bind: PrivateBind, isPassedOver?: (path: string) => boolean): Generator<[string, fs.Stats]>;
export declare function trackedIn(root: string, binds: PrivateBind[]): Promise<string[]>;
/** The path and all below it, each folder before what it holds. Links are not followed. */
export declare function walk(path: string, isPassedOver: (path: string) => boolean): Generator<[string, fs.Stats]>;
/** Undefined for what is missing, or closed to this user. */
export declare function statsOf(path: string): fs.Stats | undefined;
export declare function cannotRefresh(source: string, why: string): Error;
