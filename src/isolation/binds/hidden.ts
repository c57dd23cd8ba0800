import { join, relative } from "node:path";
import { literal } from "../model.js";
import { within } from "../paths.js";
import type { Bind } from "./mounts.js";

/** The host paths that another mount covers in every container that would see them, as `/app/node_modules` does. */
export function hiddenPaths(binds: Bind[]): string[] {
  const covered = new Map(binds.filter(({ mount }) => mount.type === "bind").map((bind) => [bind, coveredIn(bind)]));
  const isHidden = (path: string): boolean =>
    [...covered].every(([{ host }, paths]) => !within(path, host.real) || paths.some((it) => within(path, it)));
  return [...new Set([...covered.values()].flat())].filter(isHidden);
}

function coveredIn({ service: { volumes = [], tmpfs = [] }, mount, host }: Bind): string[] {
  const normal = (target: string): string => join("/", literal(target), ".").replace(/(?<=.)\/$/, "");
  const top = normal(mount.target);
  return [...volumes.map(({ target }) => target), ...[tmpfs].flat().map((line) => line.split(":")[0] ?? "")]
    .map(normal)
    .filter((target) => target !== top && within(target, top))
    .map((target) => join(host.real, relative(top, target)));
}
