import { type Dirent, existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { type HostPath, within } from "../isolation/paths.js";

/** How many entries of a folder are searched for sockets, from its top down. */
const SEARCHED_ENTRIES = 2000;

/** Docker Desktop answers at these paths inside its machine even where the host has no such file. */
const USUAL_SOCKETS = ["/var/run/docker.sock", "/run/docker.sock", "/var/run/docker.sock.raw"];
const ENGINE_SOCKET = /^(docker|containerd|podman|crio|buildkitd)(\.raw)?\.sock$/;

/** Looks at each path. `dockerHost` is the engine's address, whose socket may be anywhere. */
export function describePaths(paths: string[], dockerHost: string): Map<string, HostPath> {
  if (paths.length === 0) return new Map();
  const own = dockerHost.startsWith("unix://") ? [dockerHost.slice("unix://".length)] : [];
  const present = [join(homedir(), ".docker/run/docker.sock"), "/run/containerd/containerd.sock"].filter((path) =>
    existsSync(path),
  );
  const engines = [...own, ...USUAL_SOCKETS, ...present].flatMap((path) => [realPath(path), path]);
  return new Map([...new Set(paths)].map((path) => [path, describe(path, engines)]));
}

/** With symbolic links resolved, as far as the path exists and can be read. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(resolve(path));
    return parent === path ? path : join(realPath(parent), basename(path));
  }
}

export function findOnPath(program: string, { PATH = "" }: NodeJS.ProcessEnv): string | undefined {
  return PATH.split(delimiter)
    .map((folder) => `${folder}/${program}`)
    .find((path) => existsSync(path));
}

/** A path as a manifest gives it. */
export function manifestPath(written: string, workdir: string): string {
  return realPath(resolve(workdir, written.replace(/^~(?=\/|$)/, homedir())));
}

function describe(path: string, engines: string[]): HostPath {
  const real = realPath(path);
  const kind = kindOf(real);
  const searched = kind === "folder" && !/^\/(proc|sys)(\/|$)/.test(real);
  const socket = kind === "socket" ? real : searched ? socketIn(real) : undefined;
  const known = engines.find((engine) => within(engine, real) || within(engine, path));
  return {
    real,
    kind,
    socket,
    engineSocket: known ?? (ENGINE_SOCKET.test(basename(socket ?? "")) ? socket : undefined),
  };
}

export function kindOf(path: string): HostPath["kind"] {
  let stats: Stats | undefined;
  try {
    stats = statSync(path, { throwIfNoEntry: false });
  } catch {
    // Closed to this user, though not to the engine.
    return "folder";
  }
  if (stats === undefined) return "missing";
  if (stats.isDirectory()) return "folder";
  if (stats.isSocket() || stats.isFIFO()) return "socket";
  return stats.isFile() ? "file" : "device";
}

/** Missing, or a folder with nothing in it. */
export function isVacant(path: string): boolean {
  try {
    return readdirSync(path).length === 0;
  } catch {
    return kindOf(path) === "missing";
  }
}

function socketIn(top: string): string | undefined {
  const folders = [top];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (entry.isSocket()) return join(folder, entry.name);
      // Git's file watcher keeps a socket of its own there.
      if (entry.isDirectory() && entry.name !== ".git") folders.push(join(folder, entry.name));
      seen++;
    }
    if (seen > SEARCHED_ENTRIES) break;
  }
  return undefined;
}

/** Nothing, for a folder that is closed to this user. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
