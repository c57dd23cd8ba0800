import { mkdtempSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { RunInfo } from "../../context.js";
import { stampOf } from "../../host/files.js";
import { type FoundFile, filesMatching, isExclusion } from "../../host/glob.js";
import type { Action } from "../../manifest/schema/actions.js";
import { renderText, type Scope } from "../../manifest/template.js";
import type { ExecRequest } from "../../providers/provider.js";
import { listOf } from "../expect/unmet.js";

/** The files that one `junit` glob matches. */
export interface Reports {
  glob: string;
  fresh: FoundFile[];
  /** They were there before the action, and it did not write them. */
  stale: FoundFile[];
}

/** Finds an action's `junit` and `artifacts` files where its commands ran. */
export class FileCollector {
  /** Where commands ran on the host. */
  readonly folders = new Set<string>();
  private readonly stamps = new Map<string, string>();
  private readonly startedMs = Date.now();
  private fetched: string | undefined;

  constructor(
    private readonly context: RunInfo,
    private readonly action: Action,
  ) {}

  /** Records the reports that exist already, so that a stale one is found without trusting a clock. */
  async beforeHostCommand(cwd: string | undefined, scope: Scope): Promise<void> {
    const folder = resolve(this.context.place.workdir, renderText(cwd ?? ".", scope));
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    for (const { path } of await filesMatching(folder, globs(this.action.junit, scope))) {
      if (!this.stamps.has(path)) this.stamps.set(path, stampOf(statSync(path)));
    }
  }

  beforeServiceCommand(scope: Scope): ExecRequest["collect"] {
    this.fetched ??= mkdtempSync(join(this.context.place.scratch, "fetched-"));
    // What one list leaves out, the other may want.
    const reports = globs(this.action.junit, scope).filter((glob) => !this.action.artifacts || !isExclusion(glob));
    return { globs: [...globs(this.action.artifacts, scope), ...reports], reports, into: this.fetched };
  }

  async artifacts(scope: Scope): Promise<FoundFile[]> {
    if (this.folders.size === 0 && !this.fetched) this.folders.add(this.context.place.workdir);
    const wanted = globs(this.action.artifacts, scope);
    return [...(await this.onHost(wanted)), ...(await this.fromServices(wanted))];
  }

  async reports(scope: Scope): Promise<Reports[]> {
    const reports: Reports[] = [];
    // An archive keeps whole seconds only.
    const earliestMs = Math.floor((this.startedMs - 20) / 1000) * 1000;
    const all = globs(this.action.junit, scope);
    for (const glob of all.filter((it) => !isExclusion(it))) {
      const wanted = [glob, ...all.filter(isExclusion)];
      const one: Reports = { glob, fresh: [], stale: [] };
      for (const file of await this.onHost(wanted)) {
        one[this.stamps.get(file.path) === stampOf(statSync(file.path)) ? "stale" : "fresh"].push(file);
      }
      for (const file of await this.fromServices(wanted)) {
        one[statSync(file.path).mtimeMs < earliestMs ? "stale" : "fresh"].push(file);
      }
      reports.push(one);
    }
    return reports;
  }

  async discard(): Promise<void> {
    if (this.fetched) await rm(this.fetched, { recursive: true, force: true });
  }

  private async onHost(wanted: string[]): Promise<FoundFile[]> {
    const lists = await Promise.all([...this.folders].map((folder) => filesMatching(folder, wanted)));
    return [...new Map(lists.flat().map((file) => [file.path, file])).values()];
  }

  private async fromServices(wanted: string[]): Promise<FoundFile[]> {
    const inside = wanted.map((glob) => glob.replace(/^(!?)(\/|\.\.\/)+/, "$1./"));
    return this.fetched ? filesMatching(this.fetched, inside) : [];
  }
}

/** Exclusions come last, so that they hold wherever they were written. */
function globs(written: string | string[] | undefined, scope: Scope): string[] {
  const all = listOf(written).map((glob) =>
    renderText(glob, scope, (value) => value.replace(/[*?()[\]{}!+@|]/g, "\\$&")),
  );
  return [...all.filter((glob) => !isExclusion(glob)), ...all.filter(isExclusion)];
}
