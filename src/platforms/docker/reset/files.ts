import { posix } from "node:path";
import { within } from "../../../isolation/paths.js";
import type { Container } from "../engine/container-types.js";
import { type Engine, EngineError } from "../engine/engine.js";

export interface Written {
  path: string;
  isFolder: boolean;
}

/** Installed packages are no data, and are most of what there is to copy or walk. */
export const PACKAGE_FOLDERS = ["node_modules", ".venv", "site-packages", ".git"];

/** What the engine itself puts into a container. */
const ENGINES = ["/proc", "/sys", "/dev", "/etc/hosts", "/etc/hostname", "/etc/resolv.conf", "/.dockerenv"];
const NO_DATA = /\.(log|pid|lock|pyc)$|\/(logs?|__pycache__)(\/|$)|^(\/var)?\/run(\/|$)|^\/tmp$/;

/** What has been written since then, on the engine's clock, in these file systems. Undefined without find and stat. */
export async function writtenSince(
  engine: Engine,
  container: Container,
  roots: string[],
  { sinceMs, nowMs }: { sinceMs: number; nowMs: number },
): Promise<Written[] | undefined> {
  const packages = PACKAGE_FOLDERS.flatMap((name) => ["-name", name, "-prune", "-o"]);
  const minutes = Math.ceil((nowMs - sinceMs) / 60_000) + 1;
  const recent = ["-cmin", `-${minutes}`, "!", "-type", "s", "!", "-type", "p"];
  const argv = ["find", ...roots, "-xdev", ...packages, ...recent, "-exec", "stat", "-c", "%z|%F|%n", "{}", "+"];
  // Without its capabilities root cannot read what others wrote, and nobody can have become another user.
  const user = container.HostConfig.CapDrop?.length ? undefined : "0";
  const ran = await engine.execs
    .capture(container.Id, { argv, user, cwd: "/", env: { LC_ALL: "C" } })
    .catch((error: unknown) => (error instanceof EngineError ? undefined : Promise.reject(error)));
  const isVanishing = (line: string): boolean =>
    /^\d|^(find|stat): .*No such file/.test(line) && !/^find: .stat.:/.test(line);
  if (!ran || (ran.exitCode !== 0 && !(ran.exitCode === 1 && ran.output.trim().split("\n").every(isVanishing))))
    return undefined;
  return [...ran.output.matchAll(/^(\S+ [\d:]+)\.(\d+) (\S+)\|([^|]+)\|(.+)$/gm)].flatMap(
    ([, time, fraction, zone, kind, path = ""]) => {
      // An old BusyBox gives whole seconds.
      const atMs = Date.parse(`${time} ${zone}`) + (Number(`0.${fraction}`) * 1000 || 1000);
      const isOwn = atMs > sinceMs && !ENGINES.some((it) => within(path, it));
      return isOwn ? [{ path, isFolder: kind === "directory" }] : [];
    },
  );
}

/** Less logs, locks and compiled files. A folder that has changed may have lost a file. */
export function dataAmong(written: Written[]): Written[] {
  const compiledIn = new Set(
    written.filter(({ path }) => path.endsWith("/__pycache__")).map(({ path }) => posix.dirname(path)),
  );
  return written.filter(({ path }) => !NO_DATA.test(path) && !compiledIn.has(path));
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
