import { posix } from "node:path";
import { within } from "../../../isolation/paths.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, unlessRefused } from "../engine/engine.js";

export interface Written {
  path: string;
  isFolder: boolean;
  bytes: number;
  changedAtMs: number;
}

/** Installed packages are no data, and are most of what there is to copy or walk. */
export const PACKAGE_FOLDERS = ["node_modules", ".venv", "site-packages", ".git"];

export const STAT = "%z|%s|%F|%n";

/** What the engine itself puts into a container. */
const ENGINES = [
  "/proc",
  "/sys",
  "/dev",
  "/etc/hosts",
  "/etc/hostname",
  "/etc/resolv.conf",
  "/etc/mtab",
  "/.dockerenv",
];
const NO_DATA = /\.(pid|lock|pyc)$|\/(logs?|__pycache__)(\/|$)|^(\/var)?\/run(\/|$)|^\/(tmp|etc)?$/;

/** What has been written since then, on the engine's clock, in these file systems. Undefined without find and stat. */
export async function writtenSince(
  engine: Engine,
  container: Container,
  roots: string[],
  { sinceMs, nowMs }: { sinceMs: number; nowMs: number },
): Promise<Written[] | undefined> {
  const packages = PACKAGE_FOLDERS.flatMap((name) => ["-name", name, "-prune", "-o"]);
  const since = (ms: number): string[] => ["-cmin", `-${Math.ceil((nowMs - ms) / 60_000) + 1}`];
  const mounts = roots.filter((root) => root !== "/").map((root) => root.replace(/[[*?\\]/g, "\\$&"));
  const inLayer = ["/", ...mounts.flatMap((root) => [root, `${root}/*`])].flatMap((path) => ["!", "-path", path]);
  // An overlay copies up every folder on the way to a write, so one that is older than the container holds none.
  const old = ["-type", "d", "!", ...since(Date.parse(container.Created)), ...inLayer, "-prune", "-o"];
  const isOverlay = /^overlay(2|fs)$/.test(container.Driver ?? "");
  const recent = [...since(sinceMs), "!", "-type", "s", "!", "-type", "p"];
  const search = [...packages, ...(isOverlay ? old : []), ...recent];
  const argv = ["find", ...roots, "-xdev", ...search, "-exec", "stat", "-c", STAT, "{}", "+"];
  const ran = await unlessRefused(
    engine.execs.capture(container.Id, { argv, user: userOf(container), cwd: "/", env: { LC_ALL: "C" } }),
  );
  // A file may go meanwhile, and where the container's one user cannot read, it has not written.
  const isHarmless = (line: string): boolean =>
    /^\d|^(find|stat): (?!.stat.:).*(No such file|Permission denied)/.test(line);
  if (!ran || (ran.exitCode !== 0 && !ran.output.trim().split("\n").every(isHarmless))) return undefined;
  return parseStats(ran.output).filter(
    ({ path, changedAtMs }) => changedAtMs > sinceMs && !ENGINES.some((it) => within(path, it)),
  );
}

/** Reads what `stat` prints in the format `STAT`. */
export function parseStats(text: string): Written[] {
  return [...text.matchAll(/^(\S+ [\d:]+)\.(\d+) ([+-]\d+)\|(\d+)\|([\w ]+)\|(.+)$/gm)].map(
    ([, time, fraction, zone, size, kind, path = ""]) => ({
      path,
      isFolder: kind === "directory",
      bytes: Number(size),
      // An old BusyBox gives whole seconds.
      changedAtMs: Date.parse(`${time} ${zone}`) + (Number(`0.${fraction}`) * 1000 || 1000),
    }),
  );
}

/** Without its capabilities root cannot read what others wrote, and nobody can have become another user. */
export function userOf({ HostConfig }: Container): string | undefined {
  return HostConfig.CapDrop?.length ? undefined : "0";
}

/**
 * Less logs, locks and compiled files. A folder that has changed may have lost a file. In `volumes`, a `.log` outside a
 * folder of logs is data, such as a journal of events.
 */
export function dataAmong(written: Written[], volumes: string[] = []): Written[] {
  const compiledIn = new Set(
    written.filter(({ path }) => path.endsWith("/__pycache__")).map(({ path }) => posix.dirname(path)),
  );
  const isNoise = (path: string): boolean =>
    NO_DATA.test(path) || (path.endsWith(".log") && !volumes.some((it) => within(path, it)));
  return written.filter(({ path }) => !isNoise(path) && !compiledIn.has(path));
}

/** The innermost mount that holds the path. None does for a path of the container's own layer. */
export function mountOf(container: Container, path: string): string | undefined {
  const all = [...container.Mounts.map(({ Destination }) => Destination), ...memoryMounts(container), ...ENGINES];
  return all.filter((it) => within(path, it)).sort((a, b) => b.length - a.length)[0];
}

export function memoryMounts({ Mounts, HostConfig }: Container): string[] {
  const mounted = Mounts.filter(({ Type }) => Type === "tmpfs").map(({ Destination }) => Destination);
  return [...new Set([...mounted, ...Object.keys(HostConfig.Tmpfs ?? {})])];
}
