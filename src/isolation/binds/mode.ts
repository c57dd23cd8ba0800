import { basename, dirname } from "node:path";
import { literal } from "../model.js";
import { within } from "../paths.js";
import type { BindMode, Facts } from "../rule.js";
import { type Contents, certainData, contentsOf, type Entry, type Evidence, notCodeWithin } from "./contents.js";
import { hiddenPaths } from "./hidden.js";
import type { Bind } from "./mounts.js";

/** What the nearest entry of the manifest's `binds`, at or above the path, asks for. */
export function chosenMode(path: string, { bindModes }: Pick<Facts, "bindModes">): BindMode | undefined {
  const above = [...bindModes.keys()].filter((chosen) => within(path, chosen));
  return bindModes.get(above.sort((a, b) => b.length - a.length)[0] ?? "");
}

/** What the run does about a path. Code and settings are copied, and data starts empty, as a volume does. */
export type Treatment = Contents | { kind: "emptied" | "hidden" };

/** Decides for the binds of one stack: by the manifest's `binds` where that speaks, else by the evidence. */
export class BindModes {
  private readonly evidence: Evidence;
  private readonly hidden: string[];

  constructor(
    private readonly binds: Bind[],
    private readonly facts: Facts,
  ) {
    this.hidden = hiddenPaths(binds);
    const mounted = binds.map(({ host }) => host.real);
    const apart = new Set([...mounted, ...this.hidden, ...facts.bindModes.keys(), facts.scratch]);
    const { repo, disk, liveData } = facts;
    this.evidence = { repo, disk, liveData, isApart: (path) => apart.has(path) };
  }

  of({ host: { real, kind } }: Bind): Treatment {
    const chosen = chosenMode(real, this.facts);
    if (chosen !== undefined) return { kind: chosen === "empty" ? "emptied" : "code" };
    if (kind === "missing") return { kind: "emptied" };
    if (real === this.facts.workdir) return { kind: "code" };
    const mounts = this.binds.filter(({ host }) => host.real === real);
    const inVolume = mounts.some(({ name, mount }) =>
      this.facts.imageVolumes.get(name)?.some((volume) => within(literal(mount.target), volume)),
    );
    const asSettings = mounts.every(({ mount }) => mount.read_only || within(mount.target, "/etc"));
    return contentsOf({ path: real, isFolder: kind === "folder" }, this.evidence, { inVolume, asSettings });
  }

  isMounted(path: string): boolean {
    return this.binds.some(({ host }) => host.real === path);
  }

  /** What a copy of this folder must not simply take along. */
  *within(folder: string): Generator<Entry & { contents: Treatment }> {
    for (const path of this.hidden) {
      // A file costs nothing to copy, and its mount needs one to cover.
      if (path !== folder && within(path, folder) && this.kindOf(path) === "folder")
        yield { path, isFolder: true, contents: { kind: "hidden" } };
    }
    for (const entry of this.chosenWithin(folder, "empty")) yield { ...entry, contents: { kind: "emptied" } };
    if (chosenMode(folder, this.facts) === undefined) yield* notCodeWithin(folder, this.evidence);
  }

  /** The paths below this folder that exist, and for which `binds` asks this. */
  chosenWithin(folder: string, wanted: BindMode): Entry[] {
    return [...this.facts.bindModes].flatMap(([path, mode]) => {
      const kind = mode === wanted && path !== folder && within(path, folder) ? this.kindOf(path) : undefined;
      return kind ? [{ path, isFolder: kind === "folder" }] : [];
    });
  }

  /** Why a bind that is only read would show the stack real data, if it would. */
  exposes({ host: { real, kind }, mount }: Bind): string | undefined {
    if (mount.type !== "bind" || kind === "missing" || chosenMode(real, this.facts)) return undefined;
    const data = certainData({ path: real, isFolder: kind === "folder" }, this.evidence, true);
    return data?.kind === "data" && this.facts.repo.status(real) !== "tracked" ? data.why : undefined;
  }

  private kindOf(path: string): string | undefined {
    return this.facts.disk.entries(dirname(path))?.find(({ name }) => name === basename(path))?.kind;
  }
}
