import type { RecordedProvider } from "../providers/declarations.js";
import type { Layout } from "../providers/layout.js";
import type { CheckpointUse } from "../result/schema.js";
import type { Owner } from "./owner.js";
/** Who a run is and where it works. Paths are absolute. */
export interface RunPaths {
    slot: string;
    /** The manifest's `repo`, as written. */
    repo: string;
    /** `<repo slug>-test-<slot>`. */
    project: string;
    profile: string;
    params: Record<string, string>;
    manifest: string;
    src: string;
    /** When `src` is a temporary checkout of another commit: the user's own, beside which the live stack runs. */
    origin?: string;
    workdir: string;
    /** Private and removed with the run. Holds the record, `data`, `tmp` and whatever providers need. */
    scratch: string;
    /** `{slot_data_path}`. */
    data: string;
    /** The children's TMPDIR. */
    tmp: string;
    /** The same folder by way of a link, when its own path leaves too little room for a socket's. */
    shortTmp?: string;
    /** `.testenv/runs/<slot>`: what the run keeps. Only redacted bytes go here. */
    folder: string;
}
/** All that release needs beyond labels. A run's markers alone give one, with `files` empty. */
export interface OwnedResources {
    place: Pick<RunPaths, "slot" | "repo" | "scratch"> & {
        manifest?: string;
    };
    owner: Owner;
    /** The process that cleans up when the owner dies. */
    watchdog?: Owner;
    expiresAt: string;
    /** The stack outlives its owner, until the lease expires. */
    kept: boolean;
    /** The shared platforms on which the run may have made something. */
    platforms: string[];
    /** By platform, where the run has them, when the user's settings may lead elsewhere later. */
    pinned?: Record<string, Record<string, string>>;
    /** Compose projects that were empty before the run and carry its slot: all that is in them is the run's. */
    projects: string[];
    /**
     * Files and folders that the run made outside its scratch folder, and paths that it `reserved` in order to replace them.
     * A file with `mtimeMs` is the run's only while it has that time. A stack that version 1.0 left up has the user's file at `backup`.
     */
    files: {
        path: string;
        reserved?: boolean;
        backup?: string;
        mtimeMs?: number;
    }[];
}
/** From a name in the compose files to the copy's. */
export type Renamed = Partial<Record<"containers" | "networks" | "volumes" | "images", Record<string, string>>>;
/** What another process needs to take the run over. Never holds a secret. */
export interface RunRecord extends OwnedResources {
    place: RunPaths;
    /** A setup step or the launch has begun, so the manifest's teardown may have something to undo. */
    started: boolean;
    /** The plan's `ownProjects`. */
    ownProjects: string[];
    namedPorts: Record<string, number>;
    /** By placeholder key, the ports that it had before it was relaunched. */
    formerPorts?: Record<string, number>;
    /** The outside providers that the manifest was read with. */
    providers?: RecordedProvider[];
    /** Under `launch.compose`, the host ports of each `service:port`, so that every later model has the same. */
    leases?: Record<string, {
        port: number;
        range: [first: number, last: number];
    }>;
    layout?: Layout;
    checkpoint?: CheckpointUse;
    /** The services that scripts' own Compose commands may have started. */
    scriptServices?: Layout["services"];
    /** The project names by which scripts have meant the copy, and the one that has it up. */
    scriptProjects?: {
        names: string[];
        holder?: string;
    };
    renamed?: Renamed;
    /** The absolute path of `connection.emit`, once it is written. */
    emitted?: string;
    /** The services whose crash a test phase has reported. Absent until the stack is ready. */
    crashed?: string[];
    /** Whether the data was saved for a reset, or what kept it from being. */
    dataSaved?: true | string;
    dockerHost?: string;
    secretMarks?: Record<string, string>;
    /** The parts of the manifest's teardown that were begun. None runs twice, whoever takes the run over. */
    begun?: ("steps" | "provisioner")[];
}
/** The run record, written through to the scratch folder. */
export declare class Ledger {
    readonly record: RunRecord;
    private updates;
    constructor(record: RunRecord);
    /** Undefined when there is no record, or it is another user's: it names things to delete, so theirs is not trusted. */
    static open(scratch: string): Ledger | undefined;
    update(change: (record: RunRecord) => void): void;
    /** A value that depends on the record, made again only after an update. */
    derived<T>(make: () => T): () => T;
}
export declare function recordPath(scratch: string): string;
/** Where `Programs` lists the run's process groups. */
export declare function groupsPath(scratch: string): string;
/** Anonymous volumes that outlived the run's containers, a name a line. Several processes may append to it at once. */
export declare function orphansPath(scratch: string): string;
/** A file that is there from the start of a reset until one succeeds. */
export declare function unfinishedResetPath(scratch: string): string;
/** Where a link to the scratch folder goes when its own path is too long for a socket's. */
export declare function shortcutPath(scratch: string): string;
/** Makes that link. */
export declare function shortcutTo(scratch: string): string;
export declare const SCRATCH_PREFIX = "testenv-";
export declare function randomName(length: number): string;
/** What a run owns before it has made anything. */
export declare function nothingOwned(): Pick<OwnedResources, "platforms" | "projects" | "files">;
/**
 * Where scratch folders go: the first that the stack's platform can see. Colima and Lima share the home folder but
 * not the temp folder, and the Docker snap sees no hidden folder of it either.
 */
export declare function scratchRoots(): [string, ...string[]];
/** The slot's scratch folder; if it has none yet, its place in `root`. */
export declare function scratchPath(slot: string, root?: string): string;
/**
 * Whether the folder under the run's scratch name is that run's. A slot can be used again, and a folder that merely
 * has such a name, as a checkout may, has no record.
 */
export declare function holdsScratch(run: OwnedResources): boolean;
export declare function isOurs(scratch: string): boolean;
