import { createHash, randomInt } from "node:crypto";
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { replaceFile } from "../host/files.js";
import { realPath } from "../host/paths.js";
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
  place: Pick<RunPaths, "slot" | "repo" | "scratch"> & { manifest?: string };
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
  files: { path: string; reserved?: boolean; backup?: string; mtimeMs?: number }[];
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
  leases?: Record<string, { port: number; range: [first: number, last: number] }>;
  layout?: Layout;
  checkpoint?: CheckpointUse;
  /** The services that scripts' own Compose commands may have started. */
  scriptServices?: Layout["services"];
  /** The project names by which scripts have meant the copy, and the one that has it up. */
  scriptProjects?: { names: string[]; holder?: string };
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
export class Ledger {
  private updates = 0;

  constructor(readonly record: RunRecord) {}

  /** Undefined when there is no record, or it is another user's: it names things to delete, so theirs is not trusted. */
  static open(scratch: string): Ledger | undefined {
    try {
      if (!isOurs(scratch)) return undefined;
      return new Ledger({ ...nothingOwned(), ...JSON.parse(readFileSync(recordPath(scratch), "utf8")) });
    } catch {
      return undefined;
    }
  }

  update(change: (record: RunRecord) => void): void {
    change(this.record);
    this.updates++;
    replaceFile(recordPath(this.record.place.scratch), JSON.stringify(this.record));
  }

  /** A value that depends on the record, made again only after an update. */
  derived<T>(make: () => T): () => T {
    let known: { updates: number; value: T } | undefined;
    return () => {
      if (known?.updates !== this.updates) known = { updates: this.updates, value: make() };
      return known.value;
    };
  }
}

export function recordPath(scratch: string): string {
  return join(scratch, "record.json");
}

/** Where `Programs` lists the run's process groups. */
export function groupsPath(scratch: string): string {
  return join(scratch, "groups");
}

/** Anonymous volumes that outlived the run's containers, a name a line. Several processes may append to it at once. */
export function orphansPath(scratch: string): string {
  return join(scratch, "orphaned-volumes");
}

/** A file that is there from the start of a reset until one succeeds. */
export function unfinishedResetPath(scratch: string): string {
  return join(scratch, "reset-unfinished");
}

/** Where a link to the scratch folder goes when its own path is too long for a socket's. */
export function shortcutPath(scratch: string): string {
  return `/tmp/testenv.${createHash("sha256").update(scratch).digest("hex").slice(0, 16)}`;
}

/** Makes that link. */
export function shortcutTo(scratch: string): string {
  const link = shortcutPath(scratch);
  try {
    symlinkSync(scratch, link);
  } catch (error) {
    const isOurs = lstatSync(link, { throwIfNoEntry: false })?.uid === process.getuid?.();
    if (!isOurs || readlinkSync(link) !== scratch) throw error;
  }
  return link;
}

export const SCRATCH_PREFIX = "testenv-";

export function randomName(length: number): string {
  return Array.from({ length }, () => randomInt(36).toString(36)).join("");
}

/** What a run owns before it has made anything. */
export function nothingOwned(): Pick<OwnedResources, "platforms" | "projects" | "files"> {
  return { platforms: [], projects: [], files: [] };
}

/**
 * Where scratch folders go: the first that the stack's platform can see. Colima and Lima share the home folder but
 * not the temp folder, and the Docker snap sees no hidden folder of it either.
 */
export function scratchRoots(): [string, ...string[]] {
  const snap = join(homedir(), "snap/docker/common");
  const others = [...(existsSync(snap) ? [snap] : []), process.env.XDG_CACHE_HOME || join(homedir(), ".cache")];
  return [realpathSync(tmpdir()), ...others.map((folder) => realPath(join(folder, "testenv")))];
}

/** The slot's scratch folder; if it has none yet, its place in `root`. */
export function scratchPath(slot: string, root?: string): string {
  const roots = scratchRoots();
  const name = SCRATCH_PREFIX + slot;
  return join(roots.find((folder) => existsSync(join(folder, name))) ?? root ?? roots[0], name);
}

/**
 * Whether the folder under the run's scratch name is that run's. A slot can be used again, and a folder that merely
 * has such a name, as a checkout may, has no record.
 */
export function holdsScratch(run: OwnedResources): boolean {
  const owner = Ledger.open(run.place.scratch)?.record.owner;
  if (owner === undefined) return "ownProjects" in run && isOurs(run.place.scratch);
  return owner.pid === run.owner.pid && owner.startTime === run.owner.startTime;
}

export function isOurs(scratch: string): boolean {
  const stats = lstatSync(scratch, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.();
}
